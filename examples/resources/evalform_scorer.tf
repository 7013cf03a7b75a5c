resource "evalform_scorer" "on_topic" {
  name        = "On topic"
  model       = "mistral-small-latest"
  output_spec = { type = "boolean" }
  params      = { temperature = 0, top_p = 1 }

  # file("on-topic.j2") needs no escaping. In a string, write $${ for a dollar sign before a brace.
  prompt_template = <<-EOT
    {{ transcript }}

    Does the assistant keep to the subject of {{ product }}?
  EOT
}
