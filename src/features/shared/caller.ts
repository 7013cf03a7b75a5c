// What a feature needs of whoever runs it. It prints nothing itself.

export interface Caller {
  /** Shows `title` while `work` runs. The work may call `update` with a text that replaces it, at any rate. */
  progress<T>(title: string, work: (update: (text: string) => void) => Promise<T>): Promise<T>;
  /** A line for the person watching, which is no part of the result. */
  note(text: string): void;
  /** From this call on, a request to stop aborts the signal, and leaves the engine time to save the state. */
  interrupts(): AbortSignal;
}
