import type { Mesh, Object3D } from "three";

/** Something to pose: one object for each of the rig's joints, and the meshes of its morphs. */
export interface Figure {
  root: Object3D;
  joints: Object3D[];
  morphs: { meshes: Mesh[]; target: number }[];
  /** How high it reaches at rest, if that is known. */
  restTop?: number;
  /** After the joints have moved. */
  update?(): void;
}

const floatsForJoint = 10;

export function decode(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

export function applyPose(figure: Figure, pose: string): void {
  const numbers = new Float32Array(decode(pose));
  const morphsAt = figure.joints.length * floatsForJoint;
  if (numbers.length !== morphsAt + figure.morphs.length) return;
  figure.joints.forEach((joint, i) => {
    joint.position.fromArray(numbers, i * floatsForJoint);
    joint.quaternion.fromArray(numbers, i * floatsForJoint + 3);
    joint.scale.fromArray(numbers, i * floatsForJoint + 7);
  });
  figure.morphs.forEach(({ meshes, target }, i) => {
    for (const { morphTargetInfluences: weights } of meshes) {
      if (weights) weights[target] = numbers[morphsAt + i] ?? 0;
    }
  });
  figure.root.updateMatrixWorld(true);
  figure.update?.();
}
