// Keeps the one comment that holds a pull request's plan current.
import { GitHubError, throughOutages, type GitHub } from "./client";
import { findMarkers, markerLine, varFilesId, type Planned, type Subject } from "./marker";

export interface PlanComment extends Planned {
  markdown: string;
}

export type Posted = { url: string } | { declined: string };

export async function postPlan(
  github: GitHub,
  number: number,
  subject: Subject,
  plan: PlanComment,
): Promise<Posted> {
  const body = `${markerLine(github, number, subject, plan)}\n${plan.markdown}`;
  try {
    return await throughOutages(async () => {
      const markers = await findMarkers(github, number, subject);
      const id = markers.find(({ varFiles }) => varFiles === varFilesId(subject))?.commentId;
      const { open, lastCommit } = await github.pullRequest(number);
      // A late or repeated run must not replace what was reviewed, nor a newer plan.
      if (!open) return { declined: `Pull request #${number} is closed.` };
      if (lastCommit !== plan.commit) {
        return {
          declined: `The last commit of pull request #${number} is ${lastCommit}, not ${plan.commit}.`,
        };
      }
      return { url: await (id ? github.editComment(id, body) : github.createComment(number, body)) };
    });
  } catch (error) {
    if (!(error instanceof GitHubError && error.forbidden)) throw error;
    return { declined: `The token needs the permission "pull-requests: write". ${error.message}` };
  }
}
