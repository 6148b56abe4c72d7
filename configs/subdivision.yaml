# A gridded old town by a river, ringed by estates of crescents and cul-de-sacs.
name: subdivision
seed: 8
map: {width: 4400, height: 3400}
terrain: {use: river, width: 70}
density: {use: centres, radius: 1250, noise: 0.8}
roads: {use: subdivision, block_size: 115, aspect: 1.9, crossroads: 0.55, dead_ends: 0.45, curves: 0.5, grid: 0.2, bearing: 20}
zoning: {use: density_bands, high_rise: 0.9, mid_rise: 0.68}
lots: parcels
buildings: massing
