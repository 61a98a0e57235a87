import {
  Box3,
  ConeGeometry,
  InstancedMesh,
  Matrix4,
  MeshStandardMaterial,
  Object3D,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import type { Model } from "../protocol";
import type { Figure } from "./figure";

const up = new Vector3(0, 1, 0);

/** A ball for each joint and a spike for each bone, for a rig without a mesh. */
export function makeSticks(model: Model): Figure {
  const root = new Object3D();
  const joints: Object3D[] = [];
  for (const { parent } of model.joints) {
    const joint = new Object3D();
    (joints[parent] ?? root).add(joint);
    joints.push(joint);
  }
  const material = (color: number) => new MeshStandardMaterial({ color, roughness: 0.6 });
  const spike = new ConeGeometry(1, 1, 6).translate(0, 0.5, 0);
  const balls = new InstancedMesh(new SphereGeometry(1, 10, 8), material(0xf0a040), joints.length);
  const bones = new InstancedMesh(spike, material(0x5b8fd6), joints.length);
  balls.frustumCulled = false;
  bones.frustumCulled = false;
  root.add(balls, bones);

  let thickness = 0;
  const update = (): void => {
    const places = joints.map((joint) => root.worldToLocal(joint.getWorldPosition(new Vector3())));
    thickness ||= new Box3().setFromPoints(places).getSize(new Vector3()).length() / 70 || 0.02;
    places.forEach((place, i) => {
      const from = places[model.joints[i]?.parent ?? -1] ?? place;
      const length = from.distanceTo(place);
      const radius = Math.min(thickness, length / 4 + thickness / 5);
      const turn = new Quaternion().setFromUnitVectors(up, place.clone().sub(from).normalize());
      balls.setMatrixAt(i, new Matrix4().makeScale(radius, radius, radius).setPosition(place));
      bones.setMatrixAt(i, new Matrix4().compose(from, turn, new Vector3(radius, length, radius)));
    });
    balls.instanceMatrix.needsUpdate = true;
    bones.instanceMatrix.needsUpdate = true;
  };
  return { root, joints, morphs: model.morphNodes.map(() => ({ meshes: [], target: 0 })), update };
}
