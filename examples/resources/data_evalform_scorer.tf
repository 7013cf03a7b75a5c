data "evalform_scorer" "toxicity" {
  name = "Toxicity"
}
