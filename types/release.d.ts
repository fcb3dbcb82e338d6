declare const RELEASE: {
  version: string;
  language: string;
  /** The picture on a notification. */
  icon: string;
  /** The address of each page's offline copy. */
  copies: Record<string, string>;
  /** The page that stands in for all the others. */
  notice: string;
  files: string[];
};
