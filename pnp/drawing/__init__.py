"""Vector art: cards, courts, marks, boards and the diagrams made of them."""
