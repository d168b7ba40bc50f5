// The part of seek-bzip that decompress.ts uses. The package has no types of its own.
declare module "seek-bzip" {
  export interface Input {
    eof(): boolean;
    readByte(): number;
    read(target: Uint8Array, offset: number, length: number): number;
  }
  const bunzip: { decode(input: Input, output: { writeByte(byte: number): void }, multistream: boolean): void };
  export default bunzip;
}
