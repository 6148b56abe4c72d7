# Houses with gardens on long, winding streets and dead ends, round a small shopping centre.
name: suburb
seed: 4
map: {width: 3200, height: 2400}
terrain: flat
density: {use: centres, radius: 1250, noise: 0.9}
roads: {use: lsystem, regularity: 0.3, block_size: 100, aspect: 1.6, parallel_gap: 0.7, least_angle: 55, avenue_every: 7}
zoning: {use: density_bands, high_rise: 1, mid_rise: 0.95, industry: 0, parks: 0.1}
lots: {use: frontage, lot_width: 21, lot_depth: 40, verge: 2}
buildings: {use: storeys, setback: 1.5, mid_rise_floors: 4}
