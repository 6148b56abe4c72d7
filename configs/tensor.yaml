# A port whose streets ring its centre, follow its shores and wind round its hills.
name: tensor
seed: 4
map: {width: 4000, height: 4000}
terrain: [{use: hills, height: 70}, {use: coast, bearing: 200, share: 0.22}]
density: {use: centres, count: 1, radius: 1250}
roads: {use: tensor, radial: 900, shore: 400, block_size: 70}
lots: parcels
buildings: massing
