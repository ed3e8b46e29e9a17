//! Winning the puzzles by reading the screen, in ASCII.

use super::Terminal;
use std::collections::{HashSet, VecDeque};

type Maze = Vec<Vec<char>>;

/// Where the window's edges stand for the top and bottom walls, those are put back.
fn read_maze(screen: &str) -> Option<Maze> {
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
    let mut maze: Maze = rows
        .iter()
        .map(|row| row.chars().take(width).step_by(2).collect())
        .collect();
    if maze[0].iter().any(|&tile| tile != '#') {
        maze.insert(0, vec!['#'; width / 2]);
        maze.push(maze[0].clone());
    }
    Some(maze)
}

fn way(maze: &Maze, from: char, to: char) -> Option<String> {
    let start = maze
        .iter()
        .enumerate()
        .find_map(|(y, row)| Some((row.iter().position(|&tile| tile == from)?, y)))?;
    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, String::new())]);
    while let Some(((x, y), keys)) = queue.pop_front() {
        for (key, next) in [
            ('h', (x - 1, y)),
            ('j', (x, y + 1)),
            ('k', (x, y - 1)),
            ('l', (x + 1, y)),
        ] {
            match maze.get(next.1).and_then(|row| row.get(next.0)) {
                Some(&tile) if tile == to => return Some(format!("{keys}{key}")),
                None | Some('#' | 'E') => {}
                Some(_) => queue.extend(seen.insert(next).then(|| (next, format!("{keys}{key}")))),
            }
        }
    }
    None
}

fn read_sudoku(screen: &str) -> Option<Vec<u8>> {
    let rule = format!("+{}", "-".repeat(23));
    let (top, left) = screen
        .lines()
        .enumerate()
        .find_map(|(top, line)| Some((top, line.find(&rule)?)))?;
    let rows = screen.lines().skip(top + 1).step_by(2).take(9);
    let middles = rows.flat_map(|row| row.bytes().skip(left + 4).step_by(8).take(9));
    let cells: Vec<u8> = middles
        .map(|byte| if byte == b' ' { b'.' } else { byte })
        .collect();
    (cells.len() == 81 && cells.iter().all(|byte| b".123456789".contains(byte))).then_some(cells)
}

fn fill(cells: &mut [u8]) -> bool {
    let fitting = |at: usize| {
        let peers = |other: usize| {
            other / 9 == at / 9
                || other % 9 == at % 9
                || (other / 27, other % 9 / 3) == (at / 27, at % 9 / 3)
        };
        (b'1'..=b'9')
            .filter(|&digit| !(0..81).any(|other| cells[other] == digit && peers(other)))
            .collect::<Vec<_>>()
    };
    let Some((at, digits)) = (0..81)
        .filter(|&at| cells[at] == b'.')
        .map(|at| (at, fitting(at)))
        .min_by_key(|(_, digits)| digits.len())
    else {
        return true;
    };
    for digit in digits {
        cells[at] = digit;
        if fill(cells) {
            return true;
        }
    }
    cells[at] = b'.';
    false
}

impl Terminal {
    pub async fn maze(&self) -> Maze {
        self.wait("a maze", |state| read_maze(&state.text())).await
    }

    /// One step at a time: to the key, and from there to the exit.
    pub async fn maze_keys(&self) -> (String, String) {
        self.wait("a way out", |state| {
            read_maze(&state.text()).and_then(|maze| way(&maze, '@', 'K').zip(way(&maze, 'K', 'E')))
        })
        .await
    }

    pub async fn solve_maze(&self) {
        let (to_key, to_exit) = self.maze_keys().await;
        self.send(to_key + &to_exit).await;
    }

    pub async fn sudoku(&self) -> String {
        String::from_utf8(
            self.wait("a sudoku", |state| read_sudoku(&state.text()))
                .await,
        )
        .unwrap()
    }

    /// From the centre cell.
    pub async fn solve_sudoku(&self) {
        let given = self.sudoku().await.into_bytes();
        let mut solved = given.clone();
        let mut keys = b"g1hk".to_vec();
        assert!(fill(&mut solved));
        let last = given.iter().rposition(|&cell| cell == b'.').unwrap();
        for at in 0..=last {
            keys.extend(if given[at] == b'.' {
                vec![solved[at], b' ']
            } else {
                Vec::new()
            });
            keys.extend(
                if at == last {
                    ""
                } else if at % 9 == 8 {
                    "lj"
                } else {
                    "l"
                }
                .bytes(),
            );
        }
        self.send(keys).await;
    }
}
