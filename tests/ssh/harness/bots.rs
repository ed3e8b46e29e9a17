//! Bots that finish a run by reading the screen, which must be in ASCII.

use super::Terminal;
use std::collections::{HashSet, VecDeque};

/// Rows of tiles: `#` is a wall, `@` the player, `K` the key and `E` the exit.
type MazeTiles = Vec<Vec<char>>;

/// The column and the row of the first `wanted`.
fn find_tile(rows: &[Vec<char>], wanted: char) -> Option<(usize, usize)> {
    for (y, row) in rows.iter().enumerate() {
        if let Some(x) = row.iter().position(|&tile| tile == wanted) {
            return Some((x, y));
        }
    }
    None
}

/// On the screen, each tile is two characters wide.
fn read_maze(screen: &str) -> Option<MazeTiles> {
    let left = screen
        .lines()
        .filter(|line| line.contains("########"))
        .filter_map(|line| line.find("##"))
        .min()?;
    let rows: Vec<&str> = screen
        .lines()
        .filter_map(|line| line.get(left..))
        .filter(|row| row.starts_with("##"))
        .collect();
    let width = rows.iter().filter_map(|row| row.rfind('#')).max()? + 1;
    let mut maze: MazeTiles = rows
        .iter()
        .map(|row| row.chars().take(width).step_by(2).collect())
        .collect();

    // A maze that only just fits the window is drawn without its top and bottom walls.
    let has_top_wall = maze[0].iter().all(|&tile| tile == '#');
    if !has_top_wall {
        let wall = vec!['#'; width / 2];
        maze.insert(0, wall.clone());
        maze.push(wall);
    }
    Some(maze)
}

/// The keys that walk from the tile `from` to the tile `to`, without passing over the exit.
fn shortest_path(maze: &MazeTiles, from: char, to: char) -> Option<String> {
    let start = find_tile(maze, from)?;
    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, String::new())]);
    while let Some(((x, y), keys)) = queue.pop_front() {
        let steps = [
            ('h', (x - 1, y)),
            ('j', (x, y + 1)),
            ('k', (x, y - 1)),
            ('l', (x + 1, y)),
        ];
        for (key, (x, y)) in steps {
            let Some(&tile) = maze.get(y).and_then(|row| row.get(x)) else {
                continue;
            };
            let keys = format!("{keys}{key}");
            if tile == to {
                return Some(keys);
            }
            if tile == '#' || tile == 'E' || seen.contains(&(x, y)) {
                continue;
            }
            seen.insert((x, y));
            queue.push_back(((x, y), keys));
        }
    }
    None
}

const CELLS: usize = 81;
const EMPTY: u8 = b'.';

/// The cells, row by row, as ASCII digits or `EMPTY`. On the screen, each is 8 columns wide and 2 rows high.
fn read_sudoku(screen: &str) -> Option<Vec<u8>> {
    let top_border = format!("+{}", "-".repeat(23));
    let top = screen.lines().position(|line| line.contains(&top_border))?;
    let left = screen.lines().nth(top)?.find(&top_border)?;

    let mut cells = Vec::new();
    for row in screen.lines().skip(top + 1).step_by(2).take(9) {
        for middle in row.bytes().skip(left + 4).step_by(8).take(9) {
            match middle {
                b' ' | EMPTY => cells.push(EMPTY),
                b'1'..=b'9' => cells.push(middle),
                _ => return None,
            }
        }
    }
    (cells.len() == CELLS).then_some(cells)
}

/// Whether two cells share a row, a column or a box.
fn are_peers(a: usize, b: usize) -> bool {
    let same_row = a / 9 == b / 9;
    let same_column = a % 9 == b % 9;
    let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
    same_row || same_column || same_box
}

/// The digits that no peer of the cell `at` has.
fn candidates(cells: &[u8], at: usize) -> Vec<u8> {
    let is_taken = |digit| (0..CELLS).any(|other| cells[other] == digit && are_peers(at, other));
    (b'1'..=b'9').filter(|&digit| !is_taken(digit)).collect()
}

/// Fills the empty cells by backtracking. Gives false if there is no solution.
fn fill(cells: &mut [u8]) -> bool {
    let most_constrained = (0..CELLS)
        .filter(|&at| cells[at] == EMPTY)
        .min_by_key(|&at| candidates(cells, at).len());
    let Some(at) = most_constrained else {
        return true;
    };
    for digit in candidates(cells, at) {
        cells[at] = digit;
        if fill(cells) {
            return true;
        }
    }
    cells[at] = EMPTY;
    false
}

/// The key that walks towards an ordinary room next to the hero's. The dungeon's map shows those as `o` and `@`.
fn key_to_next_room(screen: &str) -> Option<&'static str> {
    const MAP_LEFT: usize = 61;

    let map: Vec<Vec<char>> = screen
        .lines()
        .map(|line| line.chars().skip(MAP_LEFT).collect())
        .collect();
    let (x, y) = find_tile(&map, '@')?;
    let neighbours = [
        ("w", (x, y - 1)),
        ("s", (x, y + 1)),
        ("a", (x - 2, y)),
        ("d", (x + 2, y)),
    ];
    for (key, (x, y)) in neighbours {
        if map[y].get(x) == Some(&'o') {
            return Some(key);
        }
    }
    None
}

impl Terminal {
    pub async fn maze(&self) -> MazeTiles {
        self.wait_for("a maze", |state| read_maze(&state.text()))
            .await
    }

    /// The keystrokes that walk to the maze's key, and those that walk from there to the exit.
    pub async fn maze_keys(&self) -> (String, String) {
        self.wait_for("a way out", |state| {
            let maze = read_maze(&state.text())?;
            let to_key = shortest_path(&maze, '@', 'K')?;
            let to_exit = shortest_path(&maze, 'K', 'E')?;
            Some((to_key, to_exit))
        })
        .await
    }

    pub async fn solve_maze(&self) {
        let (to_key, to_exit) = self.maze_keys().await;
        self.send(to_key + &to_exit).await;
    }

    /// The 81 cells, with `.` for an empty one.
    pub async fn sudoku(&self) -> String {
        let cells = self
            .wait_for("a sudoku", |state| read_sudoku(&state.text()))
            .await;
        String::from_utf8(cells).unwrap()
    }

    /// The cursor must be where it starts, on the centre cell.
    pub async fn solve_sudoku(&self) {
        const TO_TOP_LEFT: &[u8] = b"g1hk";

        let given = self.sudoku().await.into_bytes();
        let mut solved = given.clone();
        let is_solvable = fill(&mut solved);
        assert!(is_solvable);

        let last_empty = given.iter().rposition(|&cell| cell == EMPTY).unwrap();
        let mut keys = TO_TOP_LEFT.to_vec();
        for at in 0..=last_empty {
            if given[at] == EMPTY {
                keys.extend([solved[at], b' ']);
            }
            if at == last_empty {
                break;
            }
            // At the end of a row, moving right wraps to the start of the same row.
            keys.push(b'l');
            if at % 9 == 8 {
                keys.push(b'j');
            }
        }
        self.send(keys).await;
    }

    /// Walks from the first room of `dungeon classic` into a fight, and does not fight.
    pub async fn get_killed(&self) {
        let key = self
            .wait_for("a plain room on the map", |state| {
                key_to_next_room(&state.text())
            })
            .await;
        self.press_until(key, "Slain by").await;
    }
}
