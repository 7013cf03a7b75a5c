resource "evalform_live_eval" "shop" {
  name      = "Shop assistant"
  selectors = [{ filter = "service.name = 'shop'" }]
  definitions = [
    {
      scorer   = evalform_scorer.on_topic.ref
      mapping  = { product = "app.product_name" }
      sampling = { type = "probabilistic", percentage = 20 }
    },
    { scorer = data.evalform_scorer.toxicity.ref },
  ]
}
