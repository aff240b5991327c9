//! One graph of a SavedModel, and what the model says about it.

use std::path::{Component, Path};

use relit_graphdef::import::Result;
use relit_ir::text::comma_list;
use relit_ir::{Name, Set};
use relit_protobuf::MessageRef;

use crate::schema::ASSET;

/// Signatures of these names stand for ops to run, and are no functions of the model.
const INIT_SIGNATURE: &str = "__saved_model_init_op";
const TRAIN_SIGNATURE: &str = "__saved_model_train_op";

#[derive(Clone, Copy)]
pub struct MetaGraph<'a>(MessageRef<'a>);

/// A file of the model, and the tensor that is fed its path.
pub struct AssetFile {
    pub tensor: Name,
    /// Within the folder `assets`.
    pub name: Name,
}

impl<'a> MetaGraph<'a> {
    pub fn select(model: MessageRef<'a>, tags: &[Name]) -> Result<MetaGraph<'a>> {
        let graphs: Vec<_> = model.messages("meta_graphs").map(MetaGraph).collect();
        let wanted = if tags.is_empty() { Set::from(["serve".into()]) } else { tags.iter().copied().collect() };
        match graphs[..] {
            [] => Err("this is no SavedModel: it holds no graph".into()),
            [only] if tags.is_empty() => Ok(only),
            _ => graphs.iter().copied().find(|graph| Set::<Name>::from_iter(graph.tags()) == wanted).ok_or_else(|| {
                let choices = graphs
                    .iter()
                    .map(|graph| format!("'{}'", graph.tags().map(Name::as_str).collect::<Vec<_>>().join(",")));
                format!("no graph has just these tags; --tf-savedmodel-tags can be {}", comma_list(choices))
            }),
        }
    }

    fn tags(self) -> impl Iterator<Item = Name> + 'a {
        self.0.message("meta_info_def").strings("tags").map(Name::new)
    }

    pub fn graph_def(self) -> MessageRef<'a> {
        self.0.message("graph_def")
    }

    pub fn op_defs(self) -> impl Iterator<Item = MessageRef<'a>> {
        self.0.message("meta_info_def").message("stripped_op_list").messages("op")
    }

    pub fn object_graph(self) -> Option<MessageRef<'a>> {
        self.0.messages("object_graph_def").next()
    }

    /// In the order of their names.
    pub fn signatures(self) -> Vec<(Name, MessageRef<'a>)> {
        let mut signatures = self.0.entries("signature_def");
        signatures.retain(|(name, _)| ![INIT_SIGNATURE, TRAIN_SIGNATURE].contains(&name.as_str()));
        signatures
    }

    /// The op that restores the variables, and the tensor that is fed the checkpoint's path.
    pub fn saver(self) -> Option<(Name, Name)> {
        let saver = self.0.messages("saver_def").next().filter(|saver| saver.has("restore_op_name"))?;
        Some((saver.name("restore_op_name"), saver.name("filename_tensor_name")))
    }

    /// The op to run after that, which fills tables.
    pub fn init_op(self) -> Result<Option<Name>> {
        if let Some(signature) = self.0.entry("signature_def", INIT_SIGNATURE) {
            let output = signature.entry("outputs", INIT_SIGNATURE);
            return Ok(Some(output.ok_or(format!("the signature '{INIT_SIGNATURE}' names no op"))?.name("name")));
        }
        let mut collections = ["saved_model_main_op", "legacy_init_op"].into_iter();
        let Some(listed) = collections.find_map(|key| self.0.entry("collection_def", key)) else { return Ok(None) };
        match listed.message("node_list").strings("value").collect::<Vec<_>>()[..] {
            [only] => Ok(Some(Name::new(only))),
            _ => Err("there must be exactly one main op".into()),
        }
    }

    pub fn assets(self) -> Result<Vec<AssetFile>> {
        let mut defs: Vec<MessageRef> = self.0.messages("asset_file_def").collect();
        if let Some(collection) = self.0.entry("collection_def", "saved_model_assets").filter(|_| defs.is_empty()) {
            let packed = collection.message("any_list").messages("value");
            defs = packed.map(|any| ASSET.read(any.string("value"))).collect::<Result<_>>()?;
        }
        let checked = |def: MessageRef| {
            let name = def.name("filename");
            if name.is_empty()
                || !Path::new(name.as_str()).components().all(|part| matches!(part, Component::Normal(_)))
            {
                return Err(format!("the asset '{name}' is not a file within the model's folder"));
            }
            Ok(AssetFile { tensor: def.message("tensor_info").name("name"), name })
        };
        defs.into_iter().map(checked).collect()
    }
}
