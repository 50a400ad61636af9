# The fields of a review that each form asks for. Their types, descriptions and choices are the review schema's, unless
# a list narrows the choices. They are in the order of writing, so that the facts come before the severity that follows
# from them.
review:
  findings:
    title:
    locations: &locations {path, line, end_line, side, quote}
    body:
    category:
    origin:
    impact:
    trigger:
    recovery:
    severity:
    confidence:
    fix: {text, replacement}
    thread: {id, relation}
  coverage: {path, status, note}
  notes: {section, text}
  summary:
  verdict:

examination:
  assessments: {finding, locations: *locations, reason, result: [confirmed, refuted, fixed], impact, trigger, recovery, origin, likelihood, same_as}

rating:
  assessments: {finding, locations: *locations, reason, result, severity, impact, trigger, recovery, origin, likelihood, same_as}

transcript:
  findings: {body, title, locations: {path, line, end_line}, severity}
  summary:
  verdict:
  status: [failed, partial, complete]
