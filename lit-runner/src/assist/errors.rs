//! The errors that tools print about a file.

/// The line number and the message of each error that `output` reports in the file `path`.
pub fn errors_in<'a>(output: &'a str, path: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    output.lines().filter_map(move |line| {
        let (place, message) = line.split_once(": error: ")?;
        let mut numbers = place.split_once(path)?.1.strip_prefix(':')?.split(':');
        let first = numbers.next()?;
        // MLIR's tools say `within split at FILE:START offset :LINE:COLUMN`.
        let line = match first.strip_suffix(" offset ") {
            Some(start) => (start.parse::<usize>().ok()? + numbers.next()?.parse::<usize>().ok()?).checked_sub(1)?,
            None => first.parse().ok()?,
        };
        Some((line, message))
    })
}
