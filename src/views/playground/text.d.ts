// build.ts gives these files as text.
declare module '*.sy' {
  const text: string;
  export default text;
}
