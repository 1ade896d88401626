//! Queries, their filters, and the choice of broad phase.

use hitkit::{BroadPhase, ErrorKind, Filter, Mask, Result, Role, Shape, Vec2, World};

use crate::kit::*;

#[test]
fn a_grid_finds_pairs_that_are_larger_than_its_cells() -> Result<()> {
    let mut world = World::with_broad_phase(BroadPhase::Grid(100.0))?;
    let pair = (world.circle((50, 50), 200, SOLID), world.circle((240, 50), 5, SOLID));
    assert_eq!((world.pairs()?, world.explain(pair.0, pair.1)?.contact.unwrap().depth), (vec![pair], 15.0));

    let mut world = World::with_broad_phase(BroadPhase::Grid(50.0))?;
    let pair = (world.rect((49, 0, 64, 64), SOLID), world.rect((100, 0, 64, 64), SOLID));
    assert_eq!((world.pairs()?, world.explain(pair.0, pair.1)?.contact.unwrap().depth), (vec![pair], 13.0));
    Ok(())
}

#[test]
fn each_broad_phase_has_a_name_and_counts_its_candidates() -> Result<()> {
    let mut world = World::new();
    let xy: Vec<f64> =
        (0..900).flat_map(|index| [index % 30, index / 30]).map(|cell| f64::from(cell * 10)).collect();
    world.add_many(&[Shape::circle(5.5)?], &xy, SOLID)?;
    for name in ["brute_force", "auto", "grid:16", "sort_and_sweep", "quadtree"] {
        world.set_broad_phase(name.parse()?)?;
        assert_eq!((world.broad_phase().to_string(), world.pairs()?.len()), (name.to_owned(), 2 * 30 * 29));
        let (candidates, all) = (world.stats().candidate_pairs, 900 * 899 / 2);
        assert!(if name == "brute_force" {
            candidates == all
        } else {
            (1740..all / 4).contains(&candidates)
        });
    }
    assert_eq!("octree".parse::<BroadPhase>().unwrap_err().kind(), ErrorKind::UnknownName);
    world.refuses(ErrorKind::Invalid, "cell_size", |world| world.set_broad_phase(BroadPhase::Grid(0.0)));
    Ok(())
}

#[test]
fn any_cell_size_gives_the_same_answers() -> Result<()> {
    for cell_size in [5e-324, 1e-30, 0.001, 1e8] {
        for at in [0, -99_000_000] {
            let mut world = World::with_broad_phase(BroadPhase::Grid(cell_size))?;
            let pair = (world.circle((at, 0), 5, SOLID), world.circle((at + 8, 0), 5, SOLID));
            assert_eq!(world.pairs()?, [pair]);
            assert_eq!(world.raycast((1e8, 0.0), (-1e8, 0.0), Filter::new())?.unwrap().collider, pair.1);
        }
    }
    Ok(())
}

#[test]
fn the_next_query_sees_a_teleport() -> Result<()> {
    let mut world = World::new();
    let (room, block) = (world.rect((100, 0, 20, 20), TRIGGER), world.rect((0, 0, 4, 4), SOLID));
    assert_eq!(world.overlapping(room)?, []);
    world.set_position(block, (105.0, 5.0))?;
    assert_eq!(world.overlapping(room)?, [block]);
    assert_eq!(world.query_point((106.0, 6.0), Filter::new())?, [room, block]);
    Ok(())
}

#[test]
fn results_can_be_removed_while_they_are_read() -> Result<()> {
    let mut world = World::new();
    world.add_many(&[Shape::circle(5.0)?], &[0.0; 6], SOLID)?;
    let found = world.query_point((0.0, 0.0), Filter::new())?;
    assert_eq!(found.into_iter().map(|one| world.remove(one)).collect::<Result<Vec<_>>>()?, [true; 3]);
    assert_eq!(world.query_point((0.0, 0.0), Filter::new())?, []);
    Ok(())
}

#[test]
fn casts_see_solids_and_other_queries_every_role_whatever_the_layer_table() -> Result<()> {
    let (mut world, all, dot) = (World::new(), Filter::new(), Shape::circle(1.0)?);
    world.set_collides("default", "default", false)?;
    let [trigger, damage, solid] = [TRIGGER, DAMAGE, SOLID].map(|def| world.circle((10, 0), 2, def));
    let child = world.circle((0, 0), 2, SOLID.parent(solid).layer("armour"));
    world.circle((10, 0), 2, SOLID.enabled(false));
    let excluded = [solid];
    let cases = [
        (all, vec![trigger, damage, solid, child], vec![solid, child]),
        (all.roles(&[Role::Trigger]), vec![trigger], vec![trigger]),
        (all.layers(&["armour"]), vec![child], vec![child]),
        (all.layers(&[]), vec![], vec![]),
        (all.exclude(&excluded), vec![trigger, damage], vec![]),
    ];
    for (filter, there, in_the_way) in cases {
        assert_eq!(world.query_point((10.0, 0.0), filter)?, there);
        assert_eq!(world.query_shape(&dot, (8.0, 0.0), filter)?, there);
        assert_eq!(world.nearest((-1e8, 1e8), usize::MAX, filter)?, there);
        let rays = world.raycast_all((0.0, 0.0), (20.0, 0.0), filter)?;
        for hits in [rays, world.shapecast_all(&dot, (0.0, 0.0), (20.0, 0.0), filter)?] {
            assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.collider)), in_the_way);
        }
    }
    world.refuses(ErrorKind::UnknownName, "layers", |world| {
        world.nearest((0.0, 0.0), 1, all.layers(&["armor"]))
    });
    Ok(())
}

#[test]
fn nearest_goes_by_surfaces_and_passes_over_empty_masks() -> Result<()> {
    let mut world = World::new();
    let (small, large) = (world.circle((20, 0), 1, SOLID), world.circle((100, 0), 90, SOLID));
    world.add(&Shape::pixels(&Mask::new(9, 9)?), (0.0, 0.0), SOLID)?;
    let nearest = |k| world.nearest((0.0, 0.0), k, Filter::new()).unwrap();
    assert_eq!([nearest(0), nearest(1), nearest(5)], [vec![], vec![large], vec![large, small]]);
    Ok(())
}

#[test]
fn a_cast_at_the_seam_of_two_boxes_gets_the_floors_normal() -> Result<()> {
    for direction in [-1.0, 1.0] {
        let mut world = World::new();
        world.add_many(&[Shape::rect(16.0, 16.0)?], &[-16.0, 0.0, 0.0, 0.0], SOLID)?;
        let hit = world.raycast((-8.0 * direction, -8.0), (8.0 * direction, 8.0), Filter::new())?.unwrap();
        assert_eq!((hit.time, hit.normal), (0.5, Vec2::new(0.0, -1.0)));
    }
    Ok(())
}
