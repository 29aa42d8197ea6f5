/** One library's drawing in a chart's box. */
export interface Drawing {
  /** Draws a specification, or changes to it and keeps what the reader has done. */
  show(spec: any, box: HTMLElement): Promise<void>;
  /** The URL of a picture of it, made with no wait. None if it has to fetch something. */
  still?(spec: any, box: HTMLElement): Promise<string | undefined>;
  /** How many WebGL contexts it would hold. */
  contexts?(spec: any): number;
  /** Gives them up. The next `show` starts from the reader's view. */
  release?(): void;
}

declare global {
  const Plotly: any;
  const vegaEmbed: any;
}
