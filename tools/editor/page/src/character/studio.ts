import {
  Box3,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Size } from "../hooks";
import type { Frame } from "../protocol";
import { applyPose, type Figure } from "./figure";
import { Ground } from "./ground";

/** Lights, a floor and a camera round one figure. It paints only when something has changed. */
export class Studio {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(28);
  private readonly controls: OrbitControls;
  private readonly stand = new Group();
  private readonly ground = new Ground();
  private figure: Figure | null = null;
  /** The figure's width over its largest side. */
  private girth = 1;
  private shown = "";
  private isPaintDue = false;

  /** Throws where the browser has no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.setPixelRatio(devicePixelRatio);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener("change", () => this.repaint());
    const sun = new DirectionalLight(0xffffff, 2);
    sun.position.set(2, 4, 3);
    this.scene.add(new HemisphereLight(0xffffff, 0x707888, 1.8), sun, this.stand, this.ground.mesh);
  }

  resize({ width, height }: Size): void {
    if (width === 0 || height === 0) return;
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.fitLens();
    this.repaint();
  }

  setFigure(figure: Figure, frame: Frame): void {
    this.stand.traverse((old) => old instanceof Mesh && old.geometry.dispose());
    this.stand.clear().add(figure.root);
    this.figure = figure;
    this.shown = "";
    this.pose(frame);
    this.aimAt(figure);
  }

  pose({ pose, travel }: Frame): void {
    if (!this.figure || this.shown === pose + travel) return;
    this.shown = pose + travel;
    const [x, , z, yaw] = travel;
    this.stand.rotation.y = yaw;
    this.stand.updateMatrixWorld();
    this.ground.slide(x, z);
    applyPose(this.figure, pose);
    this.repaint();
  }

  private aimAt(figure: Figure): void {
    const bounds = new Box3().setFromObject(figure.root, true);
    bounds.max.y = Math.max(bounds.max.y, figure.restTop ?? -Infinity);
    const centre = bounds.getCenter(new Vector3());
    const { x, y, z } = bounds.getSize(new Vector3());
    const size = Math.max(x, y, z) || 1;
    this.girth = Math.max(x, z) / size;
    this.ground.place(
      Math.abs(bounds.min.y) < size / 2 ? Math.min(bounds.min.y, 0) : bounds.min.y,
      size / 4,
    );
    this.camera.near = size / 20;
    this.camera.far = size * 100;
    this.fitLens();
    this.camera.position.set(1.35, 0.55, 2.2).multiplyScalar(size).add(centre);
    this.controls.target.copy(centre);
    this.controls.update();
  }

  /** The field of view fits the figure's height. A narrow panel needs more for a wide figure. */
  private fitLens(): void {
    this.camera.zoom = Math.min(1, this.camera.aspect / this.girth);
    this.camera.updateProjectionMatrix();
  }

  private repaint(): void {
    if (this.isPaintDue) return;
    this.isPaintDue = true;
    requestAnimationFrame(() => {
      this.isPaintDue = false;
      this.renderer.render(this.scene, this.camera);
    });
  }
}
