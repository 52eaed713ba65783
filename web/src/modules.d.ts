declare module "pyodide/pyodide.asm.mjs" {
  // biome-ignore lint/suspicious/noExplicitAny: Emscripten's factory ships without types
  const create: (settings: any) => Promise<any>;
  export default create;
}

declare module "*.css";
