//! The devices that a module lists in `tf.devices`.

use relit_ir::{AttrKind, Diagnostic, Ir, Map, Name, Op};
use relit_tensorflow_dialects::tf::DeviceName;

const ATTR: &str = "tf.devices";

pub struct Devices(Vec<DeviceName>);

/// A host, and its TPU cores in the order of their numbers.
pub struct Task {
    pub host: Name,
    pub cores: Vec<Name>,
}

impl Devices {
    /// None at all if the module has no such attribute.
    pub fn of(module: Op, ir: &Ir) -> Result<Devices, Diagnostic> {
        let bad = |why: String| module.error(ir, format_args!("bad '{ATTR}' attribute{why}"));
        let names: Vec<Option<Name>> = match module.attr(ir, ATTR).map(|attr| attr.kind()) {
            None => Vec::new(),
            Some(AttrKind::Array(members)) => members.iter().map(|member| member.as_name()).collect(),
            Some(AttrKind::Dictionary(entries)) => entries.iter().map(|entry| Some(entry.name)).collect(),
            Some(_) => return Err(bad(", must be an array or dictionary".to_owned())),
        };
        let parse = |(index, name): (usize, Option<Name>)| {
            let name = name.ok_or_else(|| bad(format!(" at index {index}, not a string")))?;
            DeviceName::parse(&name).ok_or_else(|| bad(format!(", '{name}', not a valid device")))
        };
        names.into_iter().enumerate().map(parse).collect::<Result<_, _>>().map(Devices)
    }

    /// Such as those of the kind `CPU`.
    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = &DeviceName> {
        self.0.iter().filter(move |device| device.kind.as_deref() == Some(kind))
    }

    /// The tasks that have a TPU system, in order. There is at least one, and all have as many cores.
    pub fn tpu_tasks(&self) -> Result<Vec<Task>, String> {
        let mut systems: Vec<&DeviceName> = self.of_kind("TPU_SYSTEM").filter(|system| system.id == Some(0)).collect();
        let first = *systems.first().ok_or("no TPU_SYSTEM devices found")?;
        if let Some(other) = systems.iter().find(|other| (&other.job, other.replica) != (&first.job, first.replica)) {
            return Err(format!("found TPU_SYSTEM devices with conflicting jobs or replicas '{first}' and '{other}'"));
        }
        systems.sort_by_key(|system| system.task);
        let mut cores: Map<Option<u32>, Vec<&DeviceName>> = Map::new();
        for core in self.of_kind("TPU").filter(|core| (&core.job, core.replica) == (&first.job, first.replica)) {
            cores.entry(core.task).or_default().push(core);
        }
        let task = |system: &DeviceName| {
            let mut cores = cores.remove(&system.task).unwrap_or_default();
            cores.sort_by_key(|core| core.id);
            let host = DeviceName { kind: Some("CPU".to_owned()), ..system.clone() };
            Task { host: host.to_string().into(), cores: cores.iter().map(|core| core.to_string().into()).collect() }
        };
        let tasks: Vec<Task> = systems.into_iter().map(task).collect();
        let expected = tasks[0].cores.len();
        match tasks.iter().map(|task| task.cores.len()).find(|&count| count != expected) {
            Some(count) => Err(format!("expected the number of TPU devices per host to be {expected}, got {count}")),
            None => Ok(tasks),
        }
    }
}
