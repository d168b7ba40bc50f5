// Reads the fields of a form, and words their faults.
import { withLabels } from "./messages.ts";

export function textOf(form: FormData, name: string): string {
  return String(form.get(name) ?? "").trim();
}

/** Null for a field that is empty or not there. */
export function numberOf(form: FormData, name: string): number | null {
  return textOf(form, name) === "" ? null : Number(textOf(form, name));
}

/** The distinct items of a field that separates them by commas. */
export function listOf(form: FormData, name: string): string[] {
  const items = textOf(form, name).split(",");
  return [...new Set(items.map((item) => item.trim()))].filter(Boolean);
}

/** Every field as text, to go in a query. */
export function paramsOf(form: FormData): Record<string, string> {
  const names = [...form.keys()].filter((name) => typeof form.get(name) === "string");
  return Object.fromEntries(names.map((name) => [name, textOf(form, name)]));
}

/** Words a refusal with the labels of the form, and leads to the first field that it blames, which may be folded away. */
export function inFormWords(form: HTMLFormElement, error: Error): Error {
  const blamed: HTMLElement[] = [];
  const message = withLabels(error.message, (name) => {
    const control = form.elements.namedItem(name);
    if (!(control instanceof HTMLElement)) return undefined;
    blamed.push(control);
    return control.closest(".field")?.querySelector(".field-name")?.textContent;
  });
  blamed[0]?.closest("details")?.setAttribute("open", "");
  blamed[0]?.focus({ preventScroll: true });
  return new Error(message, { cause: error });
}
