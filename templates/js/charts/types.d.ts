/** One library's drawing in a chart's box. */
export interface Drawing {
  /** Draws a specification, or changes to it and keeps what the reader has done. */
  show(spec: any, box: HTMLElement): Promise<void>;
  /** How many WebGL contexts it would hold. */
  contexts?(spec: any): number;
  /** Gives them up. The next `show` starts from the reader's view. */
  release?(): void;
}

declare global {
  const Plotly: any;
  const vegaEmbed: any;
}
