// The part of seek-bzip that decompress.ts uses. The package has no types of its own.
declare module "seek-bzip" {
  const bunzip: { decode(input: Uint8Array, output: { writeByte(byte: number): void }, multistream: boolean): void };
  export default bunzip;
}
