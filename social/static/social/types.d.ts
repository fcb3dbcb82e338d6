import type { Board, Clue } from "../games/types";

export interface Player {
  seat: number;
  name: string;
  member: boolean;
  you: boolean;
  host: boolean;
  online: boolean;
  left: boolean;
  progress: "waiting" | "playing" | "solved" | "out_of_guesses" | "timed_out" | "gave_up";
  wants_rematch: boolean;
  clues: Clue[];
}

export interface Room {
  id: string;
  kind: "race" | "coop";
  difficulty: string;
  status: "lobby" | "playing" | "finished" | "closed";
  version: number;
  now: string;
  starts_at: string | null;
  deadline: string | null;
  board: Board | null;
  authors: string[];
  players: Player[];
  invited: string[];
  outcome: "won" | "lost" | "draw" | null;
  reason: string | null;
  record: { won: number; lost: number; draw: number } | null;
}

export interface Inbox {
  requests: string[];
  notices: number[];
  invitations: { id: number; room: string; kind: string; difficulty: string; sender: string }[];
}

/** What a race or a shared board adds to the page of a room. */
export interface RoomMode {
  /** Called on each change, and every tick of the clock. */
  show(room: Room): void;
  result(room: Room, board: Board): { title?: string; details: Node[] };
  /** The tags that mark each player's rows, by name. */
  initials?: Map<string, string>;
  hearDraft?(seat: number, pegs: string): void;
  draftChanged?(): void;
}
