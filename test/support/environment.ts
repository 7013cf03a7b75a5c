// Tests talk to loopback only, whatever the shell that runs them has set.
for (const name of Object.keys(process.env)) {
  if (/^(MISTRAL_|GITHUB_|GITLAB_CI$|JENKINS_URL$|TF_|CI$|(HTTPS?|ALL)_PROXY$)/i.test(name))
    delete process.env[name];
}
process.env.CHECKPOINT_DISABLE = "1";
// A closed port, so that a test which forgets its server fails instead of calling the hosted service.
process.env.MISTRAL_SERVER_URL = "http://127.0.0.1:9";
