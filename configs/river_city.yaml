# Two centres that face each other across a wide, winding river.
name: river_city
seed: 2
map: {width: 4800, height: 3600}
terrain: {use: river, width: 190, bearing: 95, meander: 0.85}
density: {use: centres, count: 2, radius: 1200}
roads: {use: lsystem, regularity: 0.6, bridge_spacing: 200}
zoning: {use: density_bands, high_rise: 0.8, mid_rise: 0.4, industry: 0.25}
