// Generated from the OpenAPI document by scripts/types. Do not edit.

export type AnySchema =
  | AccountName
  | AnswerIn
  | AnswerOut
  | AttemptOut
  | Bests
  | BoardEvent
  | BoardNudge
  | BoardOut
  | CellOut
  | ChallengeOut
  | ClubOut
  | ClueGroup
  | ClueOut
  | CodeIn
  | Credit
  | DailyScore
  | EasyByDefault
  | ErrorOut
  | Filters
  | Friend
  | FriendLists
  | GroupRecord
  | GuessIn
  | HeadToHead
  | Hint
  | Inbox
  | InboxLine
  | InvitationOut
  | LadderOut
  | LeaguePlace
  | LessonsOut
  | MarksIn
  | MatchOut
  | MatchRound
  | NameIn
  | NamesIn
  | NewBoardIn
  | NewChallengeIn
  | NewClubIn
  | NewMatchIn
  | NewPuzzleIn
  | NewRoomIn
  | NotificationChanges
  | Notifications
  | PairingIn
  | PairingOut
  | PartyChangesIn
  | PartyOut
  | Pending
  | PhraseIn
  | Place
  | PlayerOut
  | Preferences
  | Proposal
  | PupilOut
  | PupilsOut
  | PushEndpoint
  | PushKeys
  | PushSubscriptionIn
  | PuzzleOut
  | PuzzleRow
  | RatingChange
  | RatingOut
  | RecordStep
  | Records
  | Removed
  | ReportIn
  | RetryIn
  | RivalAway
  | RoomOut
  | RoundReview
  | Rounds
  | RowOut
  | RowReview
  | RushOut
  | SharedBoardChangesIn
  | SignedInPupil
  | Standing
  | Standings
  | Stats
  | StepOut
  | Table
  | Tally
  | TeamworkOut
  | Waiting
  | WaitingItem
  | Walkout
  | WhatIf;
export type Rounds = 1 | 3 | 5;

export interface AccountName {
  username: string;
}
export interface AnswerIn {
  code: string;
}
export interface AnswerOut {
  id: string;
  kind: string;
  grade: number;
  pegs: number;
  colours: number;
  repeats: boolean;
  rows: PuzzleRow[];
  status: "open" | "solved";
  secret: string | null;
  date: string | null;
  hints: StepOut[];
  wrong_answers: number;
  clean: boolean;
  breaks: number | null;
  ladder: LadderOut | null;
  rush: RushOut | null;
}
export interface PuzzleRow {
  code: string;
  exact: number;
  misplaced: number;
}
export interface StepOut {
  rule: string;
  rows: number[];
  text: string;
  removes: CellOut[];
  done: boolean;
}
export interface CellOut {
  place: number;
  colour: number;
}
export interface LadderOut {
  grade: number;
  run: number;
}
export interface RushOut {
  id: string;
  status: "running" | "over";
  solved: number;
  best_before: number | null;
  ends_at: string;
  now: string;
  puzzle: PuzzleOut | null;
}
export interface PuzzleOut {
  id: string;
  kind: string;
  grade: number;
  pegs: number;
  colours: number;
  repeats: boolean;
  rows: PuzzleRow[];
  status: "open" | "solved";
  secret: string | null;
  date: string | null;
  hints: StepOut[];
  wrong_answers: number;
  clean: boolean;
}
export interface AttemptOut {
  name: string;
  status: string;
  score: number | null;
  seconds: number;
  clues: ClueOut[];
}
export interface ClueOut {
  exact: number;
  misplaced: number;
}
export interface Bests {
  most_points?: number | null;
  fewest_guesses?: number | null;
  fastest?: number | null;
}
export interface BoardEvent {
  what:
    | "row"
    | "joined"
    | "passed"
    | "missed"
    | "proposed"
    | "backed"
    | "marked"
    | "said"
    | "cracked"
    | "lost"
    | "new_code";
  at: string;
  seat: number;
  name: string;
  turn?: number | null;
  phrase?: string | null;
}
export interface BoardNudge {
  rows: number[];
  look: string;
  follows: string;
  removes: CellOut[];
  turn: number;
}
export interface BoardOut {
  difficulty: string;
  level: string;
  pegs: number;
  colours: number;
  repeats: boolean;
  max_guesses: number;
  id: string;
  mode: string;
  status: "playing" | "won" | "lost";
  rows: RowOut[];
  secret: string | null;
  score: number | null;
  points: number | null;
  seconds: number;
  assisted: boolean;
  codes_left: number | null;
  date: string | null;
  set_aside: boolean;
}
export interface RowOut {
  turn: number;
  code: string;
  exact: number;
  misplaced: number;
}
export interface ChallengeOut {
  difficulty: string;
  level: string;
  pegs: number;
  colours: number;
  repeats: boolean;
  max_guesses: number;
  id: string;
  url: string;
  join_code: string;
  maker: string;
  yours: boolean;
  expires_at: string;
  sent_to: string[];
  attempts: AttemptOut[];
}
export interface ClubOut {
  id: string;
  name: string;
  kind: string;
  url: string;
  role: string;
  join_code: string | null;
  members: string[];
  league: LeaguePlace[];
}
export interface LeaguePlace {
  name: string;
  rank: number;
  score: number;
}
export interface ClueGroup {
  exact: number;
  misplaced: number;
  codes: number;
}
export interface CodeIn {
  code: string;
}
export interface Credit {
  name: string;
  turn: number;
  before: number;
  after: number;
}
export interface DailyScore {
  won: boolean;
  score: number;
}
export interface EasyByDefault {
  difficulty?: "easy" | "medium" | "hard" | "custom";
  pegs?: number | null;
  colours?: number;
  repeats?: boolean;
}
export interface ErrorOut {
  error: string;
  message: string;
}
export interface Filters {
  difficulty?: "easy" | "medium" | "hard";
  period?: "all" | "week";
  date?: string | null;
  scope?: "all" | "friends";
  page?: number;
}
export interface Friend {
  name: string;
  animal: string | null;
  online: boolean;
  shared_board: string | null;
  daily: DailyScore | null;
}
export interface FriendLists {
  friends: Friend[];
  incoming: string[];
  outgoing: string[];
  blocked: string[];
}
export interface GroupRecord {
  played: number;
  won: number;
  best: number | null;
  average: number | null;
}
export interface GuessIn {
  turn: number;
  code: string;
}
export interface HeadToHead {
  won?: number;
  lost?: number;
  draw?: number;
}
export interface Hint {
  code: string;
  codes_left: number;
  turn: number;
}
export interface Inbox {
  lines: InboxLine[];
  requests: string[];
  invitations: InvitationOut[];
  notices: number[];
  friends: string[];
  asked: string[];
  accepted: string[];
}
export interface InboxLine {
  id: number;
  kind: string;
  category: string;
  sender: string;
  text: string;
  url: string;
  at: string;
  seen: boolean;
}
export interface InvitationOut {
  difficulty: string;
  level: string;
  pegs: number;
  colours: number;
  repeats: boolean;
  max_guesses: number;
  id: number;
  room: string;
  kind: string;
  sender: string;
  label: string;
  text: string;
}
export interface LessonsOut {
  lessons: string[];
  finished: string[];
}
export interface MarksIn {
  board: string;
  marks: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^[1-9]:[1-9]$".
     */
    [k: string]: "no" | "yes" | "";
  };
}
export interface MatchOut {
  difficulty: string;
  level: string;
  pegs: number;
  colours: number;
  repeats: boolean;
  max_guesses: number;
  id: string;
  url: string;
  status: string;
  rival: string;
  sent_by_you: boolean;
  your_turn: boolean;
  ends_at: string;
  winner: string | null;
  outcome: ("won" | "lost" | "draw") | null;
  rounds: MatchRound[];
}
export interface MatchRound {
  you: number | null;
  rival: number | null;
}
export interface NameIn {
  username: string;
}
export interface NamesIn {
  names: string;
  /**
   * @maxItems 10
   */
  columns?:
    | []
    | [number]
    | [number, number]
    | [number, number, number]
    | [number, number, number, number]
    | [number, number, number, number, number]
    | [number, number, number, number, number, number]
    | [number, number, number, number, number, number, number]
    | [number, number, number, number, number, number, number, number]
    | [number, number, number, number, number, number, number, number, number]
    | [number, number, number, number, number, number, number, number, number, number];
}
export interface NewBoardIn {
  difficulty?: ("easy" | "medium" | "hard" | "custom") | null;
  pegs?: number | null;
  colours?: number;
  repeats?: boolean;
  mode: "daily" | "unlimited" | "archive";
  date?: string | null;
}
export interface NewChallengeIn {
  difficulty?: ("easy" | "medium" | "hard" | "custom") | null;
  pegs?: number | null;
  colours?: number;
  repeats?: boolean;
  code: string;
  to?: string | null;
}
export interface NewClubIn {
  name: string;
  kind?: "club" | "class";
}
export interface NewMatchIn {
  username: string;
  difficulty?: "easy" | "medium" | "hard";
  codes?: 3 | 5;
}
export interface NewPuzzleIn {
  grade?: number | null;
  kind?: "ladder" | "daily" | "own";
}
export interface NewRoomIn {
  difficulty?: "easy" | "medium" | "hard" | "custom";
  pegs?: number | null;
  colours?: number;
  repeats?: boolean;
  kind: "race" | "party" | "coop";
  style?: "anyone" | "turns" | "agreed";
  open_to_all?: boolean;
  pace?: "live" | "days";
  rounds?: Rounds & number;
  minutes?: number;
  host_plays?: boolean;
  bot?: number | null;
}
export interface NotificationChanges {
  switches?: {
    [k: string]: boolean;
  };
  reminder_hour?: number | null;
  email?: boolean | null;
  time_zone?: string | null;
}
export interface Notifications {
  switches: {
    [k: string]: boolean;
  };
  reminder_hour: number;
  email: boolean;
  time_zone: string;
  language: string;
  endpoint: string | null;
  public_key: string;
}
export interface PairingIn {
  difficulty?: "easy" | "medium" | "hard";
}
export interface PairingOut {
  status: "idle" | "waiting" | "paired";
  difficulty?: string | null;
  seconds?: number;
  others?: number;
  bot?: number | null;
  room?: RoomOut | null;
}
export interface RoomOut {
  difficulty: string;
  level: string;
  pegs: number;
  colours: number;
  repeats: boolean;
  max_guesses: number;
  outcome: string | null;
  reason: string | null;
  id: string;
  code: string;
  kind: string;
  status: string;
  pace: "live" | "days";
  version: number;
  now: string;
  starts_at: string | null;
  deadline: string | null;
  due_at: string | null;
  board: BoardOut | null;
  players: PlayerOut[];
  invited: string[];
  declined: string[];
  authors: string[];
  teamwork: TeamworkOut | null;
  round: number | null;
  rounds: number | null;
  standings: Standing[];
  party: PartyOut | null;
  record: HeadToHead | null;
  paired: boolean;
  rated: boolean;
  unrated_because: ("not_paired" | "guest" | "met_too_often") | null;
  rating: RatingChange | null;
  rival_away: RivalAway | null;
  walkout: Walkout | null;
}
export interface PlayerOut {
  seat: number;
  name: string;
  animal: string;
  member: boolean;
  bot: number | null;
  you: boolean;
  host: boolean;
  online: boolean;
  left: boolean;
  progress: "waiting" | "playing" | "solved" | "out_of_guesses" | "timed_out" | "gave_up";
  wants_rematch: boolean;
  clues: ClueOut[];
}
export interface TeamworkOut {
  style: "anyone" | "turns" | "agreed";
  open_to_all: boolean;
  turn: number | null;
  turn_ends_at: string | null;
  events: BoardEvent[];
  proposal: Proposal | null;
  marks: {
    [k: string]: "no" | "yes";
  };
  credits: Credit[];
  record: GroupRecord | null;
}
export interface Proposal {
  code: string;
  backers: number[];
  needed: number;
}
export interface Standing {
  seat: number;
  name: string;
  former: boolean;
  rank: number;
  score: number;
  seconds: number;
  guesses: (number | null)[];
}
export interface PartyOut {
  stage: "lobby" | "round" | "between" | "over";
  minutes: number;
  host_plays: boolean;
  locked: boolean;
  standings_hidden: boolean;
  night: string | null;
  hosted: boolean;
  secret: string | null;
  removed: Removed[];
}
export interface Removed {
  seat: number;
  name: string;
}
export interface RatingChange {
  before: number;
  after: number;
  provisional: boolean;
}
export interface RivalAway {
  until: string;
  voids: boolean;
}
export interface Walkout {
  seat: number | null;
  how: "left" | "gave_up" | "away" | "never_came" | "both_away";
}
export interface PartyChangesIn {
  locked?: boolean | null;
  standings_hidden?: boolean | null;
}
export interface Pending {
  status: "computing" | "delayed";
  message: string;
}
export interface PhraseIn {
  phrase: "idea" | "wait" | "go_ahead" | "copy_mine" | "does_not_fit" | "notepad" | "stuck" | "well_done";
}
export interface Place {
  rank: number;
  name: string;
  value: number;
  seconds: number | null;
  lucky: boolean;
}
export interface Preferences {
  symbols?: boolean;
  theme?: "system" | "light" | "dark";
  placing?: "fill" | "pick";
  timer?: boolean;
  sound?: boolean;
  vibration?: boolean;
  language?: "auto" | "en" | "hi";
}
export interface PupilOut {
  id: number;
  name: string;
  code: string;
}
export interface PupilsOut {
  pupils: PupilOut[];
}
export interface PushEndpoint {
  endpoint?: string | null;
}
export interface PushKeys {
  p256dh: string;
  auth: string;
}
export interface PushSubscriptionIn {
  endpoint: string;
  keys: PushKeys;
  time_zone?: string | null;
}
export interface RatingOut {
  value: number;
  races: number;
  provisional: boolean;
}
export interface RecordStep {
  value: number;
  at: string;
  board: string;
}
export interface Records {
  points?: RecordStep[];
  guesses?: RecordStep[];
  seconds?: RecordStep[];
}
export interface ReportIn {
  username: string;
  reason: "name" | "cheating" | "harassment";
}
export interface RetryIn {
  turn: number;
}
export interface RoundReview {
  rows: RowReview[];
  skill: number | null;
  luck: number | null;
}
export interface RowReview {
  turn: number;
  before: number;
  after: number;
  expected: number;
  best_code: string;
  best_expected: number;
  possible: boolean;
  ruled_out_by: number | null;
  grade: "best" | "good" | "fair" | "weak" | "wasted";
  skill: number;
  luck: number | null;
  fortune: "lucky" | "ordinary" | "unlucky";
  codes_left: string[];
  cost?: number | null;
  perfect_code?: string | null;
  estimated_cost?: number | null;
  slip?: ("weak_opening" | "told_little" | "ignored_clue" | "missed_last_code") | null;
}
export interface SharedBoardChangesIn {
  style?: ("anyone" | "turns" | "agreed") | null;
  open_to_all?: boolean | null;
  pace?: "days" | null;
}
export interface SignedInPupil {
  name: string;
}
export interface Standings {
  entries: Place[];
  me: Place | null;
  rounds_needed: number | null;
  pages: number;
  computed_at: string | null;
}
export interface Stats {
  played: number;
  won: number;
  win_rate: number;
  average_score: number | null;
  points: number;
  distribution: number[];
  streak: number;
  best_streak: number;
  daily: Tally;
  difficulties: {
    [k: string]: Tally;
  };
  bests: {
    [k: string]: Bests;
  };
  custom_bests: {
    [k: string]: Bests;
  };
  records: {
    [k: string]: Records;
  };
  rating?: RatingOut | null;
}
export interface Tally {
  played: number;
  won: number;
  win_rate: number;
  average_score: number | null;
  points: number;
  distribution: number[];
}
export interface Table {
  difficulty: string;
  level: string;
  pegs: number;
  colours: number;
  repeats: boolean;
  max_guesses: number;
  mode: string;
  date: string | null;
  board: BoardOut | null;
  new_bests: string[];
  voided: boolean;
  now: string;
  today: string;
  next_daily_at: string;
}
export interface Waiting {
  items: WaitingItem[];
  minItems?: 0;
}
export interface WaitingItem {
  kind: string;
  id: string;
  url: string;
  your_turn: boolean;
  names: string[];
  invited?: string[];
  room_kind?: string | null;
  ends_at?: string | null;
}
export interface WhatIf {
  cost: number | null;
  estimated_cost: number | null;
  groups: ClueGroup[];
}
