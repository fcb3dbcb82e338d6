export interface Clue {
  exact: number;
  misplaced: number;
}

export interface Row extends Clue {
  turn: number;
  code: string;
}

/** As the API sends it. `id` is null for a round that the server has not opened yet. */
export interface Board {
  id: string | null;
  mode: string;
  difficulty: string;
  pegs: number;
  max_guesses: number;
  status: "playing" | "won" | "lost";
  rows: Row[];
  secret: string | null;
  score: number | null;
  points: number | null;
  seconds: number;
  date: string | null;
  assisted?: boolean;
  codes_left?: number | null;
}

export type Level = Pick<Board, "difficulty" | "pegs" | "max_guesses">;

export interface Table extends Level, Pick<Board, "mode" | "date"> {
  board: Board | null;
  new_bests: string[];
  voided: boolean;
  now: string;
  today: string;
  next_daily_at: string;
}

/** A round that is scored in the browser. Its secret is "" while it is being built. */
export interface LocalRound {
  secret: string;
  guesses: string[];
  gaveUp: boolean;
  /** When the first guess was made, by this device's clock. */
  startedAt?: number;
}

export interface Author {
  name: string;
  initials: string;
}

/** What sets one solo page apart from the others. */
export interface SoloMode {
  tablePath?: string;
  open?(): Promise<Board>;
  shown?(board: Board, justEnded: boolean): void;
  draftChanged?(): void;
  tick?(board: Board): void;
}

/** What a player has jotted down on a board. An empty slot is "". */
export interface Notes {
  pegs: string[];
  kept: boolean[];
  crossed: string[];
}

/** Where a board's clues come from. */
export interface Source {
  check(code: string, turn: number): void;
  canGiveUp?(board: Board): boolean;
  giveUp?(): void;
  notesChanged?(): void;
}
