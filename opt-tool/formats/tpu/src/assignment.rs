//! Which core runs each part of each replica, going by a cluster's `topology` and `device_assignment`.

use relit_ir::{Attr, Diagnostic, Ir, Map, Name, Op};

use crate::devices::{Devices, Task};
use crate::{cores_per_replica, required};

relit_protobuf::messages! {
    TOPOLOGY {
        1 mesh_shape: Repeated Signed32;
        2 num_tasks: Implicit Signed32;
        3 num_tpu_devices_per_task: Implicit Signed32;
        4 device_coordinates: Repeated Signed32;
    }
}

/// A place in the mesh has three coordinates of a chip, and the number of a core on it.
const RANK: usize = 4;

#[derive(Clone, Copy)]
pub struct Core {
    pub device: Name,
    pub host: Name,
    /// XLA's number for it, if there is a topology.
    pub id: Option<i64>,
}

pub struct Assignment {
    /// The host that compiles the program.
    pub compiler: Name,
    /// The cores of each replica.
    pub replicas: Vec<Vec<Core>>,
}

impl Assignment {
    pub fn of(cluster: Op, replicas: usize, devices: &Devices, ir: &Ir) -> Result<Assignment, Diagnostic> {
        let cores = cores_per_replica(cluster, ir)?;
        let topology: Name = required(cluster, "topology", ir)?;
        let coordinate = |(index, member): (usize, &Attr)| {
            let bad =
                || cluster.error(ir, format_args!("bad 'device_assignment' attribute at index {index}, not an int"));
            member.as_i64().ok_or_else(bad)
        };
        let listed: &[Attr] = required(cluster, "device_assignment", ir)?;
        let places: Vec<i64> = listed.iter().enumerate().map(coordinate).collect::<Result<_, _>>()?;
        let assign = || {
            let tasks = devices.tpu_tasks()?;
            let replicas = match topology.as_bytes() {
                [] if !places.is_empty() => {
                    return Err("'device_assignment' must not be set when 'topology' is not set".into());
                }
                [] => in_order(&tasks, replicas, cores)?,
                bytes => at_places(Mesh::read(bytes, &tasks)?, &places, replicas, cores)?,
            };
            Ok(Assignment { compiler: tasks[0].host, replicas })
        };
        assign().map_err(|why: String| {
            cluster.plain_error(ir, format_args!("error in fetching TPU compilation/execution devices: {why}"))
        })
    }
}

fn all_cores(tasks: &[Task]) -> impl Iterator<Item = Core> {
    tasks.iter().flat_map(|task| task.cores.iter().map(|&device| Core { device, host: task.host, id: None }))
}

/// Without a topology, one replica takes the first core, or every core takes one replica.
fn in_order(tasks: &[Task], replicas: usize, cores: usize) -> Result<Vec<Vec<Core>>, String> {
    let available = all_cores(tasks).count();
    if available == 0 {
        Err("no TPU devices found".to_owned())
    } else if replicas != 1 && replicas != available {
        Err(format!("'num_replicas' must be equal to 1 or {available}, got {replicas}"))
    } else if cores != 1 {
        Err(format!("'num_cores_per_replica' must be equal to 1, got {cores}"))
    } else {
        Ok(all_cores(tasks).take(replicas).map(|core| vec![core]).collect())
    }
}

fn at_places(mut mesh: Mesh, places: &[i64], replicas: usize, cores: usize) -> Result<Vec<Vec<Core>>, String> {
    if places.len() != replicas * cores * RANK {
        return Err(format!(
            "length of 'device_assignment' must be 'num_replicas' * 'num_cores_per_replica' * {RANK} \
             ({replicas} * {cores} * {RANK}), got {}",
            places.len()
        ));
    }
    let mut take = |place: &[i64]| {
        let id = mesh.id(place, "device_assignment")?;
        let missing = || format!("no TPU device found for 'device_assignment' device coordinate {}", spelled(place));
        let taken = || format!("'device_assignment' has duplicate device coordinate {}", spelled(place));
        mesh.free_cores.get_mut(&id).ok_or_else(missing)?.take().ok_or_else(taken)
    };
    places.chunks(cores * RANK).map(|replica| replica.chunks(RANK).map(&mut take).collect()).collect()
}

fn spelled(place: &[i64]) -> String {
    format!("({})", place.iter().map(i64::to_string).collect::<Vec<_>>().join(", "))
}

struct Mesh {
    shape: Vec<i64>,
    /// By their ids. `None` for one that has been assigned.
    free_cores: Map<i64, Option<Core>>,
}

impl Mesh {
    fn read(bytes: &[u8], tasks: &[Task]) -> Result<Mesh, String> {
        let topology = TOPOLOGY.read(bytes).map_err(|_| "failed to parse 'topology' attribute to TopologyProto")?;
        let shape: Vec<i64> = topology.ints("mesh_shape").collect();
        if shape.len() != RANK {
            return Err(format!("'topology' 'mesh_shape' must be rank {RANK}, got rank {}", shape.len()));
        }
        if let Some(axis) = shape.iter().position(|&size| size <= 0) {
            return Err(format!("'topology' 'mesh_shape' dimension {axis} must be positive, got {}", shape[axis]));
        }
        shape
            .iter()
            .try_fold(1i64, |size, &next| size.checked_mul(next))
            .ok_or("'topology' 'mesh_shape' is too large")?;
        let (task_count, per_task) = (tasks.len(), tasks[0].cores.len());
        for (what, field, actual) in [
            ("tasks from available TPU devices", "num_tasks", task_count),
            ("TPU devices available per task", "num_tpu_devices_per_task", per_task),
        ] {
            let stated = topology.int(field);
            if stated != actual as i64 {
                return Err(format!("number of {what} must be '{field}' in 'topology' ({stated}), got {actual}"));
            }
        }
        let places: Vec<i64> = topology.ints("device_coordinates").collect();
        if places.len() != task_count * per_task * RANK {
            return Err(format!(
                "length of 'device_coordinates' in 'topology' must be 'num_tasks' * 'num_tpus_per_task' * {RANK} \
                 ({task_count} * {per_task} * {RANK}), got {}",
                places.len()
            ));
        }
        let mut mesh = Mesh { shape, free_cores: Map::new() };
        for (place, core) in places.chunks(RANK).zip(all_cores(tasks)) {
            let id = mesh.id(place, "topology")?;
            if mesh.free_cores.insert(id, Some(Core { id: Some(id), ..core })).is_some() {
                return Err(format!("'topology' has duplicate device coordinate {}", spelled(place)));
            }
        }
        Ok(mesh)
    }

    /// Cores count fastest, then x, y and z.
    fn id(&self, place: &[i64], attr: &str) -> Result<i64, String> {
        if place.iter().zip(&self.shape).any(|(at, &size)| !(0..size).contains(at)) {
            let (place, shape) = (spelled(place), spelled(&self.shape));
            return Err(format!("device coordinate {place} in '{attr}' is outside of mesh shape {shape}"));
        }
        Ok([2, 1, 0, 3].into_iter().fold(0, |id, axis| id * self.shape[axis] + place[axis]))
    }
}
