//! What a sharding means.

use std::collections::HashSet;

use relit_protobuf::MessageRef;

use crate::schema::{KINDS, MANUAL, MAXIMAL, REPLICATED, SHARDING, TILED, TUPLE, UNKNOWN};

/// Far above any real system; it keeps a short text from asking for any amount of memory.
const MOST_DEVICES: i64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sharding {
    /// Every device has all of the tensor.
    Replicated,
    /// This one device has all of it.
    Maximal(i64),
    Tuple(Vec<Sharding>),
    Tiled(Tiling),
    Manual,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// How many tiles there are along each axis of the tensor.
    pub splits: Vec<i64>,
    /// How many devices have each tile.
    pub copies: usize,
    /// Those of the first tile, then of the second, with the tiles in row-major order.
    pub devices: Vec<i64>,
}

impl Sharding {
    /// Reads either form. The error says what is wrong.
    pub fn parse(bytes: &[u8]) -> Result<Sharding, String> {
        let binary = crate::message(bytes).ok_or("failed to parse to xla::OpSharding")?.to_bytes();
        Sharding::read(SHARDING.read(&binary)?)
    }

    pub fn read(message: MessageRef) -> Result<Sharding, String> {
        Ok(match message.int("type") {
            REPLICATED => Sharding::Replicated,
            MAXIMAL => Sharding::Maximal(message.ints("tile_assignment_devices").next().ok_or("it names no device")?),
            TUPLE => {
                Sharding::Tuple(message.messages("tuple_shardings").map(Sharding::read).collect::<Result<_, _>>()?)
            }
            TILED => Sharding::Tiled(Tiling::read(message)?),
            MANUAL => Sharding::Manual,
            UNKNOWN => Sharding::Unknown,
            other => return Err(format!("its type is {other}, which XLA does not have")),
        })
    }

    /// The name of its type in an `OpSharding`.
    pub fn kind(&self) -> &'static str {
        let number = match self {
            Sharding::Replicated => REPLICATED,
            Sharding::Maximal(_) => MAXIMAL,
            Sharding::Tuple(_) => TUPLE,
            Sharding::Tiled(_) => TILED,
            Sharding::Manual => MANUAL,
            Sharding::Unknown => UNKNOWN,
        };
        KINDS.split(' ').nth(number as usize).expect("every type has a name")
    }

    /// Whether a device gets any part of the tensor.
    pub fn reaches(&self, device: i64) -> bool {
        match self {
            Sharding::Replicated => true,
            Sharding::Maximal(only) => *only == device,
            Sharding::Tiled(tiling) => tiling.devices.contains(&device),
            _ => false,
        }
    }
}

impl Tiling {
    fn read(message: MessageRef) -> Result<Tiling, String> {
        let mut splits: Vec<i64> = message.ints("tile_assignment_dimensions").collect();
        let count = device_count(&splits)?;
        let devices = if message.has("iota_reshape_dims") {
            iota(message)?
        } else {
            message.ints("tile_assignment_devices").collect()
        };
        if devices.len() as i64 != count {
            return Err(format!("it has {count} tiles but {} devices", devices.len()));
        }
        let mut seen = HashSet::new();
        if let Some(repeated) = devices.iter().find(|&device| !seen.insert(device)) {
            return Err(format!("it has device {repeated} twice"));
        }
        let groups = message.ints("last_tile_dims").count() + usize::from(message.flag("replicate_on_last_tile_dim"));
        let rank = splits.len().checked_sub(groups).ok_or("it has more subgroups than dimensions")?;
        let copies = splits.split_off(rank).iter().product::<i64>() as usize;
        Ok(Tiling { splits, copies, devices })
    }
}

fn device_count(sizes: &[i64]) -> Result<i64, String> {
    let grown = |count: i64, &size: &i64| count.checked_mul(size).filter(|count| (1..=MOST_DEVICES).contains(count));
    sizes.iter().try_fold(1, grown).ok_or_else(|| format!("its dimensions must give 1 to {MOST_DEVICES} tiles"))
}

/// The numbers from 0, reshaped and then transposed.
fn iota(message: MessageRef) -> Result<Vec<i64>, String> {
    let sizes: Vec<i64> = message.ints("iota_reshape_dims").collect();
    let order: Vec<i64> = message.ints("iota_transpose_perm").collect();
    device_count(&sizes)?;
    if order.len() != sizes.len() || !(0..sizes.len() as i64).all(|axis| order.contains(&axis)) {
        return Err("its order of dimensions is no permutation".to_owned());
    }
    let mut devices = vec![0];
    for axis in order.into_iter().map(|axis| axis as usize) {
        let stride: i64 = sizes[axis + 1..].iter().product();
        devices = devices.into_iter().flat_map(|base| (0..sizes[axis]).map(move |at| base + at * stride)).collect();
    }
    Ok(devices)
}

#[test]
fn both_forms_mean_the_same() {
    for text in ["{devices=[2,1,3]<=[3,2]T(1,0) last_tile_dim_replicate}", "{{maximal device=1}, {replicated}}"] {
        let binary = crate::message(text.as_bytes()).unwrap().to_bytes();
        assert_eq!(crate::text(&binary).unwrap(), text);
        assert_eq!(Sharding::parse(&binary), Sharding::parse(text.as_bytes()));
    }
    let listed = Sharding::parse(b"{devices=[2,3]0,2,4,1,3,5}");
    assert_eq!(Sharding::parse(b"{devices=[2,3]<=[3,2]T(1,0)}"), listed);
}
