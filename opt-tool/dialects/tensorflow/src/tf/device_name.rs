//! TensorFlow's device names: `/job:worker/replica:0/task:1/device:GPU:2`, of which any part may be missing.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DeviceName {
    pub job: Option<String>,
    pub replica: Option<u32>,
    pub task: Option<u32>,
    /// Such as `CPU`.
    pub kind: Option<String>,
    pub id: Option<u32>,
}

impl DeviceName {
    /// Also takes `*` for a part that is open, and the old spellings `/cpu:0` and `/GPU:0`.
    pub fn parse(text: &str) -> Option<DeviceName> {
        let number = |text: &str| if text == "*" { Some(None) } else { text.parse().ok().map(Some) };
        let word = |text: &str| (text != "*").then(|| text.to_owned());
        let mut name = DeviceName::default();
        let mut parts = text.split('/');
        if parts.next() != Some("") {
            return None;
        }
        for part in parts.filter(|part| !part.is_empty()) {
            match part.split(':').collect::<Vec<_>>()[..] {
                ["job", job] => name.job = word(job),
                ["replica", replica] => name.replica = number(replica)?,
                ["task", task] => name.task = number(task)?,
                ["device", kind] => (name.kind, name.id) = (word(kind), None),
                ["device", kind, id] => (name.kind, name.id) = (word(kind), number(id)?),
                [kind @ ("cpu" | "CPU" | "gpu" | "GPU"), id] => {
                    (name.kind, name.id) = (Some(kind.to_uppercase()), number(id)?)
                }
                _ => return None,
            }
        }
        Some(name)
    }

    /// This name, with the parts that it leaves open taken from `outer`.
    pub fn within(self, outer: DeviceName) -> DeviceName {
        DeviceName {
            job: self.job.or(outer.job),
            replica: self.replica.or(outer.replica),
            task: self.task.or(outer.task),
            kind: self.kind.or(outer.kind),
            id: self.id.or(outer.id),
        }
    }
}

impl fmt::Display for DeviceName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.job.iter().try_for_each(|job| write!(f, "/job:{job}"))?;
        self.replica.iter().try_for_each(|replica| write!(f, "/replica:{replica}"))?;
        self.task.iter().try_for_each(|task| write!(f, "/task:{task}"))?;
        match (&self.kind, self.id) {
            (Some(kind), Some(id)) => write!(f, "/device:{kind}:{id}"),
            (Some(kind), None) => write!(f, "/device:{kind}:*"),
            (None, _) => Ok(()),
        }
    }
}
