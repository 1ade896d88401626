// Runs a Python script in Pyodide, with the checkout at its own path: node pyodide.js WHEEL SCRIPT [ARGS]

import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [wheel, ...argv] = process.argv.slice(2);
const checkout = resolve(import.meta.dirname, "../..");

const pyodide = await loadPyodide();
pyodide.mountNodeFS(checkout, checkout);
pyodide.FS.chdir(checkout);
await pyodide.loadPackage(resolve(wheel), { messageCallback() {} });
pyodide.globals.set("argv", pyodide.toPy(argv));
try {
  pyodide.runPython("import runpy, sys; sys.argv = argv; runpy.run_path(argv[0], run_name='__main__')");
} catch (error) {
  // Node would print the line that threw, which is all of Pyodide.
  console.error(error.message);
  process.exitCode = 1;
}
