//! What was found, and how it is summed up.

use std::fmt::{self, Display};

use relit_ir::Location;

/// How many functions a summary names for one reason.
const NAMED: usize = 5;

pub enum Finding {
    /// With stand-ins, ops that have no kernel were taken for unknown functions, which both versions call alike.
    Same { has_stand_ins: bool },
    /// Indented lines that show an input, what differs, and both values.
    Differs(String),
    /// Why not.
    Unchecked(String),
}

/// The finding on one function that changed.
pub struct Checked {
    /// Such as `@f`.
    pub name: String,
    pub location: Location,
    pub finding: Finding,
}

/// The findings of any number of comparisons. A function counts once in each that it changed in.
#[derive(Default)]
pub struct Tally {
    pub same: usize,
    pub different: usize,
    with_stand_ins: usize,
    /// Each reason for not checking, and what it held for.
    unchecked: Vec<(String, Vec<String>)>,
}

impl Tally {
    /// `subject` names the function, and the pass if there is one.
    pub fn add(&mut self, subject: String, finding: &Finding) {
        match finding {
            Finding::Same { has_stand_ins } => {
                self.same += 1;
                self.with_stand_ins += usize::from(*has_stand_ins);
            }
            Finding::Differs(_) => self.different += 1,
            Finding::Unchecked(reason) => self.add_unchecked(reason, vec![subject]),
        }
    }

    fn add_unchecked(&mut self, reason: &str, subjects: Vec<String>) {
        match self.unchecked.iter_mut().find(|(known, _)| known == reason) {
            Some((_, known)) => known.extend(subjects),
            None => self.unchecked.push((reason.to_owned(), subjects)),
        }
    }

    pub fn merge(&mut self, other: Tally) {
        self.same += other.same;
        self.different += other.different;
        self.with_stand_ins += other.with_stand_ins;
        other.unchecked.into_iter().for_each(|(reason, subjects)| self.add_unchecked(&reason, subjects));
    }

    pub fn unchecked(&self) -> usize {
        self.unchecked.iter().map(|(_, subjects)| subjects.len()).sum()
    }
}

impl Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (checked, changed) = (self.same + self.different, self.same + self.different + self.unchecked());
        write!(out, "checked {checked} of {changed} changed function{}: ", if changed == 1 { "" } else { "s" })?;
        match self.different {
            0 if changed == 0 => writeln!(out, "nothing changed"),
            0 if checked == 0 => writeln!(out, "nothing is verified"),
            0 => writeln!(out, "no difference"),
            1 => writeln!(out, "1 differs"),
            many => writeln!(out, "{many} differ"),
        }?;
        if self.with_stand_ins > 0 {
            writeln!(
                out,
                "  in {}, ops without a kernel got the same operands in the same order",
                self.with_stand_ins
            )?;
        }
        for (reason, subjects) in &self.unchecked {
            let more =
                subjects.len().checked_sub(NAMED + 1).map_or(String::new(), |more| format!(" and {} more", more + 1));
            writeln!(out, "  not checked, as {reason}: {}{more}", subjects[..subjects.len().min(NAMED)].join(", "))?;
        }
        Ok(())
    }
}
