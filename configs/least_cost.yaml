# Three hill towns, joined by the highways that cost least to build.
name: least_cost
seed: 3
map: {width: 5000, height: 5000}
terrain: [{use: hills, height: 170, wavelength: 1900}, {use: river, width: 60}]
density: {use: centres, count: 3, radius: 750}
roads: [least_cost, {use: tensor, highway_every: 0, radial: 0, terrain: 3, block_size: 65}]
lots: parcels
buildings: massing
