//! Checks the imports under `src` against the rules in `docs/architecture.md`.
//!
//! A file depends on another when it names an item that the other defines. Re-exports are followed
//! to the defining file, and test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Token, UseTree};

/// The folders under `src`, lowest layer first. A layer may import only from those before it.
const LAYERS: [&str; 15] = [
    "sys", "engine", "proof", "picture", "record", "ai", "coach", "referee", "net", "gomocup",
    "store", "app", "ui", "train", "cli",
];

/// The segments of a Rust path, such as `["engine", "game"]` for the module in `engine/game.rs`.
type Segments = Vec<String>;
/// The modules that each module depends on.
type Graph = BTreeMap<Segments, BTreeSet<Segments>>;

/// What one source file declares and mentions.
#[derive(Default)]
struct SourceFile {
    /// The modules that the file declares with `mod name;`.
    children: Vec<String>,
    /// The path behind each name that a `use` brings into scope.
    imports: BTreeMap<String, Segments>,
    /// Every path in the file, apart from those that it only re-exports.
    mentions: Vec<Segments>,
}

impl SourceFile {
    fn add_use(&mut self, mut prefix: Segments, tree: &UseTree, is_reexport: bool) {
        let (last, name) = match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_use(prefix, &path.tree, is_reexport);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.add_use(prefix.clone(), it, is_reexport));
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        prefix.extend(Some(last).filter(|last| last != "self"));
        if !is_reexport {
            self.mentions.push(prefix.clone());
        }
        self.imports.insert(name.or(prefix.last().cloned()).unwrap(), prefix);
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string().contains("test"))
}

impl Visit<'_> for SourceFile {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_for_tests(&module.attrs) => {}
            Item::Mod(module) if module.content.is_none() => {
                self.children.push(module.ident.to_string())
            }
            Item::Use(import) if is_for_tests(&import.attrs) => {}
            Item::Use(import) => {
                let is_reexport = !matches!(import.vis, syn::Visibility::Inherited);
                self.add_use(Vec::new(), &import.tree, is_reexport);
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// The path in `pub(in path)` names a scope, and imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// Looks into macros such as `format!` and `say!`, whose arguments are expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}

/// The library's source files, each under the path of its module.
#[derive(Default)]
struct Library(BTreeMap<Segments, SourceFile>);

impl Library {
    fn read() -> Library {
        let mut library = Library::default();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        library.add(Vec::new(), &|module| {
            let stem = source.join(module.join("/"));
            let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
            files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap()
        });
        library
    }

    /// Parses a module and, recursively, the modules that it declares.
    fn add(&mut self, module: Segments, source_of: &dyn Fn(&Segments) -> String) {
        let mut file = SourceFile::default();
        file.visit_file(&syn::parse_file(&source_of(&module)).unwrap());
        for child in &file.children {
            self.add([&module[..], std::slice::from_ref(child)].concat(), source_of);
        }
        self.0.insert(module, file);
    }

    /// Returns the module that defines the item which `path` names when it is written in `module`.
    /// A path into another crate gives `module` itself, and a path that names a module gives
    /// `None`.
    fn definer(&self, module: &[String], path: &[String]) -> Option<Segments> {
        let (first, rest) = path.split_first()?;
        let file = &self.0[module];
        match first.as_str() {
            "crate" => self.definer(&[], rest),
            "super" => self.definer(&module[..module.len() - 1], rest),
            "self" => self.definer(module, rest),
            // A function may share its name with a module, as in `pub use solve::solve`.
            _ if file.children.contains(first)
                && !(rest.is_empty() && file.imports.contains_key(first)) =>
            {
                self.definer(&[module, std::slice::from_ref(first)].concat(), rest)
            }
            _ => match file.imports.get(first) {
                Some(import) if import[0] != *first || file.children.contains(first) => {
                    self.definer(module, &[import, rest].concat())
                }
                _ => Some(module.to_vec()),
            },
        }
    }

    fn graph(&self) -> Graph {
        let dependencies = |(module, file): (&Segments, &SourceFile)| {
            let definers = file.mentions.iter().filter_map(|path| self.definer(module, path));
            (module.clone(), definers.filter(|definer| definer != module).collect())
        };
        self.0.iter().map(dependencies).collect()
    }
}

/// Describes each dependency for which `is_wrong` holds.
fn dependencies_where(
    graph: &Graph,
    is_wrong: impl Fn(&Segments, &Segments) -> bool,
) -> Vec<String> {
    let pairs = graph.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    let wrong = pairs.filter(|(from, to)| is_wrong(from, to));
    wrong.map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::"))).collect()
}

fn upward_imports(graph: &Graph) -> Vec<String> {
    // The crate's root is above every layer.
    let layer = |module: &Segments| {
        module.first().map_or(LAYERS.len(), |it| LAYERS.iter().position(|name| name == it).unwrap())
    };
    dependencies_where(graph, |from, to| layer(to) > layer(from))
}

/// Describes each dependency that is part of an import cycle.
fn circular_imports(graph: &Graph) -> Vec<String> {
    let reachable = |start: &Segments| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            pending.extend(graph[module].iter().filter(|&next| seen.insert(next)));
        }
        seen.into_iter().cloned().collect()
    };
    let closure: Graph = graph.keys().map(|module| (module.clone(), reachable(module))).collect();
    dependencies_where(graph, |from, to| closure[to].contains(from))
}

#[test]
fn the_top_level_modules_are_the_layers() {
    let library = Library::read();
    let modules = library.0[&Vec::new()].children.iter().map(String::as_str);
    assert_eq!(BTreeSet::from_iter(modules), BTreeSet::from(LAYERS));
}

#[test]
fn a_layer_imports_only_from_the_layers_below_it() {
    assert_eq!(upward_imports(&Library::read().graph()), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(circular_imports(&Library::read().graph()), [""; 0]);
}

#[test]
fn the_checker_shares_only_the_rules_with_the_prover() {
    let graph = Library::read().graph();
    let is_in = |module: &Segments, layer: &str| module.first().is_some_and(|it| it == layer);
    let leaves_the_rules =
        |from: &_, to: &_| is_in(from, "proof") && !is_in(to, "proof") && !is_in(to, "engine");
    let uses_the_checker = |from: &_, to: &Segments| {
        is_in(from, "ai") && is_in(to, "proof") && to[1..] != ["strategy"]
    };
    assert_eq!(dependencies_where(&graph, leaves_the_rules), [""; 0]);
    assert_eq!(dependencies_where(&graph, uses_the_checker), [""; 0]);
}

#[test]
fn no_screen_imports_another() {
    let screen = |module: &Segments| match &module[..] {
        [ui, tui, screens, name, ..] if [ui, tui, screens] == ["ui", "tui", "screens"] => {
            // `screen` has the trait, and `stack` builds every screen.
            Some(name.clone()).filter(|name| name != "screen" && name != "stack")
        }
        _ => None,
    };
    let graph = Library::read().graph();
    assert!(graph.keys().filter_map(screen).count() > 10, "the screens have moved");
    let is_between_screens =
        |from: &_, to: &_| screen(from).zip(screen(to)).is_some_and(|(a, b)| a != b);
    assert_eq!(dependencies_where(&graph, is_between_screens), [""; 0]);
}

#[test]
fn the_checks_see_through_re_exports_renames_and_macros() {
    let mut library = Library::default();
    library.add(Vec::new(), &|module| {
        let source = match module.join("::").as_str() {
            "" => "mod engine; mod ui;",
            "engine" => "mod game; pub use game::Game;",
            "engine::game" => {
                "use crate::ui as front; fn show() { println!(\"{}\", front::text()) }"
            }
            _ => "use crate::engine::Game; #[cfg(test)] mod tests;",
        };
        source.to_owned()
    });
    assert_eq!(upward_imports(&library.graph()), ["engine::game -> ui"]);
    assert_eq!(circular_imports(&library.graph()), ["engine::game -> ui", "ui -> engine::game"]);
}
