base: town.yaml
seeds: [1]
vary:
  roads: [grid, {use: tensor, aspect: 2}]
reference: run
