import { combobox } from "../combobox.js";

combobox(".search", (form) => form.dataset.suggest, (option) => location.assign(option.dataset.address));
