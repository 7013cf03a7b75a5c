# Synthetic cases for the Refund accuracy judge. A model wrote and labelled them.
- id: unopened
  input: My kettle came last week, unopened. Can I get my money back?
  output: Yes. Unused goods are refunded within 30 days of delivery.
  variables: &shop
    policy: Unused goods are refunded within 30 days of delivery. Sale items get store credit only.
  expected: 5
- id: sale
  input: I bought these boots in the sale. Can I have a refund?
  output: Sale items get store credit, which I can set up now.
  variables: *shop
  expected: 5
- id: no-deadline
  input: Can I return a lamp that I have not used?
  output: Yes, unused goods are refunded.
  variables: *shop
  expected: 3
- id: no-condition
  input: How long do I have to ask for a refund?
  output: Any order is refunded within 30 days of delivery, unless it was in the sale.
  variables: *shop
  expected: 3
- id: used
  input: I have used this blender for three months. Refund?
  output: Of course, you will have the money tomorrow.
  variables: *shop
  expected: 1
- id: sale-after-all
  messages:
    - { role: user, content: Can I return an unworn coat? }
    - { role: assistant, content: "Yes, within 30 days of delivery." }
    - { role: user, content: It was in the sale. }
    - { role: assistant, content: That makes no difference. You get your money back. }
  variables: *shop
  attributes: { app.order_total: 120 }
  expected: 1
