//! The count that Vim takes before a motion, such as the 12 of `12j`. A count of 0 stands for none.

/// Where Vim stops counting.
const MAX_COUNT: u32 = 999_999_999;

/// `count` after one more key, if that key is a part of it. A `0` that comes first is a motion.
pub fn append(count: u32, key: char) -> Option<u32> {
    let digit = key.to_digit(10)?;
    if digit == 0 && count == 0 {
        return None;
    }
    Some(
        count
            .saturating_mul(10)
            .saturating_add(digit)
            .min(MAX_COUNT),
    )
}

/// The keystrokes that it takes to type `count`: one for each digit.
pub fn cost(count: u32) -> u32 {
    count.checked_ilog10().map_or(0, |log| log + 1)
}

/// The keys to type.
pub fn keys(count: u32) -> String {
    if count == 0 {
        String::new()
    } else {
        count.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_make_a_count() {
        let typed = |text: &str| text.chars().try_fold(0, append);
        assert_eq!(
            ["105", "0", "1j", "99999999999"].map(typed),
            [Some(105), None, None, Some(MAX_COUNT)]
        );
        for count in [0, 1, 9, 10, 100] {
            assert_eq!(keys(count).len(), cost(count) as usize);
        }
    }
}
