// `node:fs` for the parity player in a page, as blocking requests to browser.js.

function ask(method, url, body) {
  const request = new XMLHttpRequest();
  request.open(method, url, false);
  // A blocking request gives only text. In this encoding the low byte of each character is a byte of the file.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send(body);
  if (request.status !== 200) throw new Error(`${method} ${url} gave ${request.status}`);
  return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
}

export function readFileSync(url, encoding) {
  const bytes = ask("GET", url);
  return encoding ? new TextDecoder(encoding).decode(bytes) : bytes;
}

export function writeFileSync(url, bytes) {
  ask("PUT", url, bytes);
}
