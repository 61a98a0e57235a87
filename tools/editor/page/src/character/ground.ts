import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, RepeatWrapping } from "three";

const cells = 12;
const pixels = 128;

function texture(paint: (context: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const context = canvas.getContext("2d");
  if (context) paint(context);
  return new CanvasTexture(canvas);
}

function tiles(): CanvasTexture {
  const map = texture((context) => {
    context.fillStyle = "#5a688055";
    context.fillRect(0, 0, pixels / 2, pixels / 2);
    context.fillRect(pixels / 2, pixels / 2, pixels / 2, pixels / 2);
    context.fillStyle = "#5a688055";
    context.fillRect(0, 0, pixels, pixels);
  });
  map.wrapS = RepeatWrapping;
  map.wrapT = RepeatWrapping;
  map.repeat.setScalar(cells / 2);
  return map;
}

function fade(): CanvasTexture {
  return texture((context) => {
    const middle = pixels / 2;
    const gradient = context.createRadialGradient(middle, middle, 0, middle, middle, middle);
    gradient.addColorStop(0, "#fff");
    gradient.addColorStop(1, "#000");
    context.fillStyle = gradient;
    context.fillRect(0, 0, pixels, pixels);
  });
}

/** A floor whose tiles slide under a character that stays in the middle. */
export class Ground {
  private readonly map = tiles();
  readonly mesh = new Mesh(
    new PlaneGeometry(cells, cells).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({
      map: this.map,
      alphaMap: fade(),
      transparent: true,
      depthWrite: false,
    }),
  );

  place(height: number, tileSize: number): void {
    this.mesh.position.y = height;
    this.mesh.scale.setScalar(tileSize);
  }

  slide(x: number, z: number): void {
    this.map.offset.set(x, -z).divideScalar(2 * this.mesh.scale.x);
  }
}
