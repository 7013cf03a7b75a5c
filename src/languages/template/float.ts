/** Marks a whole number as a float, so that a template prints `new Float(1)` as `1.0` and not as `1`. */
export class Float {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }

  valueOf(): number {
    return this.value;
  }

  toJSON(): number {
    return this.value;
  }
}
