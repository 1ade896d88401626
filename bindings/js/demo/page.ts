// The page around a demo: its words, its facts, the key to the overlay and the source.

import type { Overlay, OverlayPart } from "hitkit";
import { type Demo, DEMOS } from "./demos.js";
import type { Facts } from "./stage.js";

const SOURCES = import.meta.glob<string>(
  ["./games/*.ts", "./art/*.ts", "./stage.ts", "./main.ts"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

/** Each group's name is a class of the style sheet. */
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?\*\/)/,
    /(?<string>"(?:\\.|[^"\\])*"|`[^`]*`)/,
    /(?<keyword>\b(?:await|const|continue|else|export|for|from|function|if|import|interface|let|new|of|return|type)\b)/,
    /(?<number>\b\d[\w.]*)/,
    /(?<call>\w+(?=\())/,
    /\w+|\s+|[^]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export function find(selector: string): HTMLElement {
  return document.querySelector(selector)!;
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function highlighted(source: string): (Node | string)[] {
  return [...source.matchAll(TOKEN)].map(({ 0: text, groups = {} }) => {
    const className = Object.keys(groups).find((name) => groups[name]);
    return className ? make("span", { className }, text) : text;
  });
}

function showSource({ name, files = [] }: Demo): void {
  const paths = [
    ...[name, ...files].map((file) => `games/${file}`),
    `art/${name}`,
    "stage",
    "main",
  ];
  const tabs = paths.map((path) => {
    const tab = make("button", {}, `${path.replace("games/", "")}.ts`);
    tab.onclick = () => {
      for (const other of tabs) other.ariaPressed = String(other === tab);
      find("code").replaceChildren(...highlighted(SOURCES[`./${path}.ts`]!));
      find("pre").scrollTo(0, 0);
    };
    return tab;
  });
  find("#files").append(...tabs);
  tabs[0]!.click();
}

export function showDemo(demo: Demo): void {
  document.title = `hitkit: ${demo.title}`;
  for (const { name } of DEMOS) {
    const ariaCurrent = name === demo.name ? "page" : null;
    find("nav").append(
      make(
        "a",
        { href: `?${name}`, ariaCurrent },
        name[0]!.toUpperCase() + name.slice(1),
      ),
    );
  }
  find("h1").textContent = demo.title;
  find("#about").textContent = demo.about;
  find("#help").textContent =
    demo.help[matchMedia("(pointer: coarse)").matches ? "touch" : "keys"];
  find("#stick").hidden = !demo.steers;
  find("#action").textContent = demo.action ?? "";
  find("#pad").hidden = !demo.action;
  showSource(demo);
}

export function showKey({ key }: Demo, overlay: Overlay): void {
  for (const [part, meaning] of Object.entries(key)) {
    const swatch = make("i", { className: part });
    swatch.style.color = `#${overlay
      .color(part as OverlayPart)
      .color.toString(16)
      .padStart(6, "0")}`;
    find("#key").append(make("li", {}, swatch, meaning));
  }
}

export function showFacts(facts: Facts): void {
  const list = find("#facts");
  Object.entries(facts).forEach(([name, value], index) => {
    const item =
      list.children[index] ??
      list.appendChild(make("div", {}, make("dt", {}, name), make("dd", {})));
    const text = value.toLocaleString("en");
    if (item.lastChild!.textContent !== text) item.lastChild!.textContent = text;
  });
}

/** Covers the game with a message, or with `null` uncovers it. */
export function showNotice(message: string | null): void {
  Object.assign(find("#notice"), { textContent: message, hidden: message === null });
}
