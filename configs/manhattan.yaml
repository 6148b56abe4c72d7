# Long blocks on one strict grid between two rivers, with a downtown and a midtown of towers.
name: manhattan
seed: 3
map: {width: 4400, height: 4400}
terrain:
  - {use: river, width: 420, bearing: 209, meander: 0.12, offset: -1350}
  - {use: river, width: 230, bearing: 215, meander: 0.35, offset: 1050}
density:
  use: centres
  radius: 1350
  noise: 0.4
  centres:
    - {at: [250, 650]}
    - {at: [-750, -1100], strength: 0.9, size: 0.7}
    - {at: [1300, -1100], strength: 0.42, size: 0.9}
roads: {use: lsystem, regularity: 1, block_size: 100, aspect: 2.2, bearing: 29, avenue_every: 4, threshold: 0.06, highway_spacing: 2400, bridge_spacing: 300}
zoning: {use: density_bands, high_rise: 0.66, mid_rise: 0.24, industry: 0.1, parks: 0.06, patch_size: 600}
buildings: {use: storeys, tower_floors: 90, mid_rise_floors: 9, setback: 0.6}
