import type { Calls } from "../protocol";

/** The server, or the page itself, will not do what the user asked. */
export class Refusal extends Error {}

/** The server is gone, or is another run's. */
export class Silence extends Error {}

/** The page's own address holds the token, so a relative one carries it along. */
export async function call<Name extends keyof Calls>(
  name: Name,
  input: Calls[Name][0],
): Promise<Calls[Name][1]> {
  const response = await fetch(name, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(input),
  }).catch(() => null);
  if (response?.ok) return response.json();
  if (response?.status !== 422) throw new Silence();
  const { file, message }: { file: string; message: string } = await response.json();
  throw new Refusal(file ? `${baseName(file)}: ${message}` : message);
}

export function baseName(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}
