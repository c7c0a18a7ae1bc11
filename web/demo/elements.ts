export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export const input = (id: string) => element(id) as HTMLInputElement;

/** Everything that the page says goes through here, so that text from a link or a field stays text. */
export function say(id: string, text: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}
