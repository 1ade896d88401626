//! The table of a level's layers.

use hitkit_levels::{LayerKind, Level, LevelLayer};

/// One line for each layer, and then the totals.
pub fn layers(level: &Level) -> String {
    let mut rows =
        vec![["layer", "kind", "cells", "flipped", "colliding", "objects", "colliders"].map(String::from)];
    rows.extend(level.layers.iter().map(row));
    // One very long name should not push every line out.
    let width = rows.iter().map(|row| row[0].chars().count()).max().unwrap_or(0).min(60);
    let line = |[name, kind, counts @ ..]: &[String; 7]| {
        let counts: String = counts.iter().map(|count| format!(" {count:>9}")).collect();
        format!("{name:width$}  {kind:7}{counts}\n")
    };
    let table: String = rows.iter().map(line).collect();
    format!("{table}colliders: {}\nobjects: {}\n", level.colliders.len(), level.objects.len())
}

fn row(layer: &LevelLayer) -> [String; 7] {
    let kind = match layer.kind {
        LayerKind::Tiles => "tiles",
        LayerKind::IntGrid => "intgrid",
        LayerKind::Objects => "objects",
        LayerKind::Image => "image",
        LayerKind::Group => "group",
        _ => "other",
    };
    let [cells, flipped, colliding, objects, colliders] =
        [layer.cells, layer.flipped_cells, layer.colliding_cells, layer.objects, layer.colliders]
            .map(|count| count.to_string());
    // A name must not be able to steer the terminal.
    [layer.path.replace(char::is_control, "?"), kind.into(), cells, flipped, colliding, objects, colliders]
}
