# An old river town whose quarters each took their bearing from the first road through them.
name: settlement
seed: 6
map: {width: 3000, height: 3000}
terrain: {use: river, width: 50, bearing: 30, meander: 0.7}
density: {use: centres, radius: 900}
roads: {use: settlement, block_size: 70, construction: 0.95, organisation: 16}
zoning: {use: density_bands, high_rise: 1, mid_rise: 0.25, industry: 0.05}
lots: {use: frontage, lot_width: 11}
buildings: {use: storeys, mid_rise_floors: 5}
