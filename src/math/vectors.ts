/** A plain or typed array of numbers. gl-matrix's vectors and matrices fit. */
export type Numbers = ArrayLike<number> & Iterable<number>;

export type Vec2 = Numbers;
export type Vec3 = Numbers;
/** `[x, y, z, w]` */
export type Quat = Numbers;
/** Sixteen numbers, column by column. */
export type Mat4 = Numbers;

export type Floats = Float32Array | Float64Array;

export type Point = [x: number, y: number, z: number];
