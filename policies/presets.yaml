# What `preset` in the config stands for: parameters by rule id. A parameter that a config sets wins.
strict:
  calibration.unlikely: {threshold: 0.1}
balanced:
  calibration.unlikely: {threshold: 0.25}
lenient:
  calibration.unlikely: {threshold: 0.5}
