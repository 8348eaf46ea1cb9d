declare module "virtual:catalog" {
  export const catalog: import("./catalog").Catalog;
}
