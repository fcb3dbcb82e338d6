export const EASY = { pegs: 4, colours: 6, repeats: true, max_guesses: 10 };
export const SMALL = { pegs: 3, colours: 4, repeats: false, max_guesses: 2 };
