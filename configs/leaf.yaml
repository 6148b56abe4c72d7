# A round town on a plain, whose cells grow from a fine mesh at the centre to open fields at the edge.
name: leaf
seed: 3
map: {width: 3600, height: 3600}
terrain: flat
density: {use: centres, radius: 1050, noise: 0.3}
roads: {use: leaf, block_size: 70, contrast: 0.65, threshold: 0.08, overlap: 0.4}
zoning: {use: density_bands, high_rise: 0.9, mid_rise: 0.35}
