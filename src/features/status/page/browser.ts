// The page's script. It is bundled for the browser on its own, with the parts of Chart.js that it names.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type Plugin,
} from "chart.js";

// The project is compiled without the DOM's types.
type Canvas = ConstructorParameters<typeof Chart>[0] & { dataset: { chart: string } };
declare const document: { querySelectorAll(selector: string): Iterable<Canvas> };
declare class IntersectionObserver {
  constructor(callback: (entries: { isIntersecting: boolean; target: Canvas }[]) => void, options: object);
  observe(target: Canvas): void;
  unobserve(target: Canvas): void;
}

/** Draws a dashed line at each change. Its place counts steps of the time axis, from 0 at the axis's start. */
const changeMarks: Plugin<"bar" | "line", { places?: number[] }> = {
  id: "changes",
  afterDatasetsDraw({ ctx, chartArea, data }, _, { places = [] }) {
    ctx.save();
    Object.assign(ctx, { strokeStyle: "#d55e00", lineWidth: 1.5 });
    ctx.setLineDash([4, 3]);
    for (const place of places) {
      const x = chartArea.left + (chartArea.width * place) / data.labels!.length;
      ctx.beginPath();
      ctx.moveTo(x, chartArea.top);
      ctx.lineTo(x, chartArea.bottom);
      ctx.stroke();
    }
    ctx.restore();
  },
};

Chart.register(
  changeMarks,
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);
Object.assign(Chart.defaults, {
  animation: false,
  maintainAspectRatio: false,
  color: "#7c8594",
  borderColor: "#7c859426",
});
Object.assign(Chart.defaults.font, { family: "system-ui, sans-serif", size: 11 });
Object.assign(Chart.defaults.plugins.legend, { display: false, position: "bottom" });
Object.assign(Chart.defaults.plugins.legend.labels, { boxWidth: 10, boxHeight: 10 });

// A page may have thousands, so each is drawn as it comes near.
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      observer.unobserve(target);
      new Chart(target, JSON.parse(target.dataset.chart));
    }
  },
  { rootMargin: "4000px" },
);
for (const canvas of document.querySelectorAll("canvas")) observer.observe(canvas);
