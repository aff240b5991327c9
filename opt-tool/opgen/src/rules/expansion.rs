//! Splits a rule into clauses, and spells out its `for` tables and each `either`.

use super::terms::{is_word, leading_list, split_at, whole_list};
use crate::Result;
use crate::source::{Item, Line, split};

#[derive(Clone)]
pub enum Clause {
    Pattern(String),
    If(String),
    Let(String),
    Make(String),
    Result(String),
}

pub struct Rule<'a> {
    pub head: &'a Line,
    pub name: &'a str,
    pub benefit: i32,
    tables: Vec<&'a str>,
    lines: Vec<(&'a Line, String)>,
}

/// What each variable of the tables stands for.
type Row<'a> = Vec<(&'a str, &'a str)>;

impl<'a> Rule<'a> {
    /// The head is `rule NAME for TABLE, ... benefit N:`, and the first clause may follow on its line.
    pub fn parse(item: &'a Item) -> Result<Rule<'a>> {
        let head = &item.head;
        let (signature, first) = split_at(&head.rest, ":").ok_or_else(|| head.error("expected `rule NAME:`"))?;
        let (signature, benefit) = split_at(signature, " benefit ").unwrap_or((signature, "0"));
        let (name, tables) = split_at(signature, " for ").unwrap_or((signature, ""));
        let benefit = benefit.parse().map_err(|_| head.error("a benefit is an integer"))?;
        let body = item.body.iter().map(|line| (line, format!("{} {}", line.keyword, line.rest)));
        let lines = std::iter::once((head, first.to_owned())).filter(|_| !first.is_empty()).chain(body).collect();
        Ok(Rule { head, name, benefit, tables: split(tables, ','), lines })
    }

    /// The clauses of each reading, in the order in which the readings are tried.
    pub fn readings(&self) -> Result<Vec<Vec<(Line, Clause)>>> {
        let mut readings = Vec::new();
        for row in self.rows()? {
            let clauses = self.clauses(&row)?;
            let [(line, Clause::Pattern(pattern)), rest @ ..] = &clauses[..] else {
                return Err(self.head.error("a rule starts with its pattern"));
            };
            let reading = |pattern| [&[(line.clone(), Clause::Pattern(pattern))], rest].concat();
            readings.extend(both_orders(pattern, line)?.into_iter().map(reading));
        }
        Ok(readings)
    }

    /// Each choice of one row from every table. A table is `X in [a, b]` or `(X, y) in [(a, 1), (b, 2)]`.
    fn rows(&self) -> Result<Vec<Row<'a>>> {
        let tuple = |text| whole_list(text, '(').unwrap_or(vec![text]);
        self.tables.iter().try_fold(vec![Row::new()], |earlier, table| {
            let parts = split_at(table, " in ").and_then(|(names, rows)| Some((tuple(names), whole_list(rows, '[')?)));
            let (names, rows) = parts.ok_or_else(|| self.head.error("expected `NAME in [...]`"))?;
            if let Some(row) = rows.iter().find(|row| tuple(row).len() != names.len()) {
                return Err(self.head.error(format_args!("`{row}` does not have {} values", names.len())));
            }
            let extended =
                |known: &Row<'a>, row| known.iter().copied().chain(names.iter().copied().zip(tuple(row))).collect();
            Ok(earlier.iter().flat_map(|known| rows.iter().map(|row| extended(known, row))).collect())
        })
    }

    fn clauses(&self, row: &Row) -> Result<Vec<(Line, Clause)>> {
        let mut clauses = Vec::new();
        for (line, text) in &self.lines {
            let text = substitute_words(text, row);
            let (before, result) =
                split_at(&text, "=>").map_or((text.trim(), None), |(before, after)| (before, Some(after)));
            let clause = match before.split_once(' ') {
                Some(("if", rest)) => Some(Clause::If(rest.to_owned())),
                Some(("let", rest)) => Some(Clause::Let(rest.to_owned())),
                Some(("make", rest)) => Some(Clause::Make(rest.to_owned())),
                _ => (!before.is_empty()).then(|| Clause::Pattern(before.to_owned())),
            };
            let result = result.map(|text| Clause::Result(text.to_owned()));
            clauses.extend(clause.into_iter().chain(result).map(|clause| ((*line).clone(), clause)));
        }
        for pair in clauses.windows(2) {
            match (&pair[0].1, &pair[1].1) {
                (Clause::Result(_), _) => return Err(pair[1].0.error("`=>` ends a rule")),
                (Clause::Make(_), Clause::If(_) | Clause::Let(_)) => {
                    return Err(pair[1].0.error("all matching comes before the first `make`"));
                }
                _ => {}
            }
        }
        match clauses.last() {
            Some((_, Clause::Result(_))) => Ok(clauses),
            _ => Err(self.head.error("the rule has no `=>`")),
        }
    }
}

fn substitute_words(text: &str, row: &Row) -> String {
    let replaced = |piece: &str| {
        let word = piece.trim_end_matches(|next| !is_word(next));
        let value = row.iter().find(|(name, _)| *name == word).map_or(word, |(_, value)| value);
        [value, &piece[word.len()..]].concat()
    };
    text.split_inclusive(|next| !is_word(next)).map(replaced).collect()
}

/// The pattern with each `either(a, b)` as `a, b` and then as `b, a`.
fn both_orders(pattern: &str, line: &Line) -> Result<Vec<String>> {
    let Some(at) = pattern.find("either(") else { return Ok(vec![pattern.to_owned()]) };
    let (before, (members, after)) = (&pattern[..at], leading_list(&pattern[at + "either".len()..], '('));
    let Some(&[a, b]) = members.as_deref() else { return Err(line.error("`either` takes two operands")) };
    let order = |first, second| both_orders(&format!("{before}{first}, {second}{after}"), line);
    Ok([order(a, b)?, order(b, a)?].concat())
}
