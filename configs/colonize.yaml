# A hill town by the sea, whose lanes branch from the main roads like the veins of a leaf.
name: colonize
seed: 2
map: {width: 3600, height: 3000}
terrain: [{use: hills, height: 120}, coast]
density: {use: centres, radius: 1150}
roads: {use: colonize, block_size: 70, loops: 0.25, pace: 1.6}
zoning: {use: density_bands, high_rise: 1, mid_rise: 0.6, industry: 0, parks: 0}
buildings: {use: storeys, mid_rise_floors: 4}
